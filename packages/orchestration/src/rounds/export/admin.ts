// Both logs only grow, so a snapshot and the pages up to its marks describe one instant, however long the paging takes.
import type { Config } from "@switchyard/config";
import type { MethodHandlers, MethodName, MethodResult } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import type { Transaction } from "@switchyard/store";
import { lockRound, spaceOf } from "../desk.ts";
import { gateFacts } from "../facts.ts";
import { forecastOf } from "../forecast/log.ts";
import { detailOf } from "../reports.ts";

export type RoundExportMethods = MethodHandlers<Extract<MethodName, `roundExport.${string}`>>;

export function roundExportMethods({ store, config }: Services): RoundExportMethods {
  return {
    "roundExport.begin": ({ id }) => store.transaction((tx) => snapshotOf(tx, config(), id)),
    async "roundExport.events"({ id, after, upTo, limit }) {
      return (await store.read.rounds.events(id, { after, limit })).filter(({ seq }) => seq <= upTo);
    },
    async "roundExport.deliveries"({ id, after, upTo, limit }) {
      const events = await store.read.letters.events(spaceOf(id), after, limit);
      return events.map(({ id: seq, ...event }) => ({ seq, ...event })).filter(({ seq }) => seq <= upTo);
    },
  };
}

async function snapshotOf(tx: Transaction, config: Config, id: number): Promise<MethodResult<"roundExport.begin">> {
  const round = await lockRound(tx, id);
  const { participants, lacks, result } = await detailOf(tx, config, round);
  const { unabsorbed } = await gateFacts(tx, round);
  const letters = await tx.letters.open(spaceOf(id));
  const [last] = await tx.rounds.events(id, { limit: 1, before: Number.MAX_SAFE_INTEGER });
  return {
    state: round.state,
    openLetters: letters.map(({ messageId, recipient, attempts, outcome }) => ({
      messageId,
      recipient,
      attempts,
      outcome,
    })),
    lacks,
    result,
    agents: participants.map((each) => ({ ...each, hasUnabsorbedChildren: unabsorbed.includes(each.name) })),
    forecast: round.state.terms.forecast ? await forecastOf(tx, round) : undefined,
    upTo: { events: last?.seq ?? 0, deliveries: await tx.letters.lastEventId(spaceOf(id)) },
  };
}
