// What the guard is told of letters and children. Each command pays only for the facts that can bear on it.
import type { Round, Run, Tables } from "@switchyard/store";
import { unabsorbedBy } from "./children.ts";
import { spaceOf } from "./desk.ts";
import { EXTENSIONS } from "./extensions.ts";
import { type Facts, NO_FACTS } from "./guard/rules.ts";
import { summariser, viewIds } from "./guard/state.ts";

/** The mark that names the latest turn whose input held every view. */
export const VIEWS_SHOWN_IN = "views-shown-in";

export async function gateFacts(tables: Tables, { id }: Round): Promise<Facts> {
  const space = spaceOf(id);
  const unconfirmed = (await tables.letters.open(space)).map(({ messageId, recipient, outcome }) => ({
    messageId,
    recipient,
    isEscalated: outcome === "escalated",
  }));
  const unabsorbed: string[] = [];
  for (const { name, runId } of await tables.letters.seats({ space })) {
    if (await unabsorbedBy(tables, await tables.runs.get(runId))) unabsorbed.push(name);
  }
  return { ...NO_FACTS, unconfirmed, unabsorbed };
}

/** For what a participant may send in this turn. */
export async function factsFor(tables: Tables, round: Round, run: Run): Promise<Facts> {
  const { state } = round;
  if (state.phase === "closing" && run.agentId === state.terms.lead) return gateFacts(tables, round);
  const isSummarising = state.phase === "summarising" && run.agentId === summariser(state);
  return {
    ...NO_FACTS,
    unabsorbed: (await unabsorbedBy(tables, run)) ? [run.agentId] : [],
    unseenViews: isSummarising ? await unseenViews(tables, round, run) : [],
    precondition: await preconditionFor(tables, round, run.agentId),
  };
}

async function preconditionFor(tables: Tables, round: Round, name: string): Promise<string | undefined> {
  for (const extension of EXTENSIONS) {
    const precondition = await extension.precondition?.(tables, round, name);
    if (precondition) return precondition;
  }
  return undefined;
}

/** Each turn has a fresh session, so a view that only an earlier turn read does not count. */
async function unseenViews(tables: Tables, { id, state }: Round, run: Run): Promise<string[]> {
  const views = viewIds(state);
  if ((await tables.marks.get(spaceOf(id), VIEWS_SHOWN_IN)) !== run.id) return views;
  const letters = await tables.letters.of(spaceOf(id), views);
  return letters
    .filter(({ recipient, takenBy, outcome }) => recipient === run.agentId && !takenBy && outcome !== "abandoned")
    .map(({ messageId }) => messageId);
}
