import type { MethodHandlers, MethodName, RoundSummary } from "@switchyard/protocol";
import { operatorOrigin } from "@switchyard/runtime";
import type { Round, Transaction } from "@switchyard/store";
import { type RoundDesk, roundNamed } from "./desk.ts";
import { forecastNamed } from "./forecast/admin.ts";
import { interject, rule } from "./moves.ts";
import { detailOf, summaryOf, withLetters } from "./reports.ts";
import { startRound } from "./start.ts";

export type RoundMethods = MethodHandlers<Extract<MethodName, `rounds.${string}`>>;

export function roundMethods(desk: RoundDesk): RoundMethods {
  const { store, config } = desk.services;
  const { read } = store;
  const origin = operatorOrigin("rounds");
  const by = origin.sender.name;
  const change = async (body: (tx: Transaction) => Promise<Round>): Promise<RoundSummary> =>
    summaryOf(await store.transaction(body));

  return {
    "rounds.start": (draft) => change((tx) => startRound(tx, desk, draft, { origin })),
    "rounds.list": async (page) => (await read.rounds.list(page)).map(summaryOf),
    "rounds.get": async ({ id }) => detailOf(read, config(), await roundNamed(read, id)),
    async "rounds.messages"({ id, ...page }) {
      await roundNamed(read, id);
      return withLetters(read, id, await read.rounds.events(id, page));
    },
    "rounds.forecast": ({ id }) => forecastNamed(read, id),
    "rounds.say": ({ id, text, to }) => change((tx) => interject(tx, desk, id, { from: by, text, to })),
    "rounds.excuse": ({ id, agentId, reason }) =>
      change((tx) => rule(tx, desk, id, { kind: "excuse", name: agentId, by, reason })),
    "rounds.waive": ({ id, messageId, reason }) =>
      change((tx) => rule(tx, desk, id, { kind: "waive", messageId, by, reason })),
    "rounds.abort": ({ id, reason }) =>
      change((tx) => rule(tx, desk, id, { kind: "close", outcome: "aborted", by, reason })),
  };
}
