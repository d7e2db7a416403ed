// With `fanOut: explicit`, only the person's own words permit children. Asking for thoroughness does not.
import { ToolError } from "@switchyard/agent";
import { textOf } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { isBackground } from "../runs/kinds.ts";
import type { Caller } from "../tools/context.ts";

const ASKS_FOR_CHILDREN = /\b(delegat\w*|sub-?agents?|spawn\w*|parallel\w*|fan[- ]?out|in the background|agents)\b/i;
const REFUSES_CHILDREN =
  /\b(no|not|don['’]?t|never|without)\s+(\w+\s+){0,2}(delegat|sub-?agent|spawn|parallel|fan[- ]?out)/i;

const SENDERS_OWN_HEADER = /^\w{3} \d{4}-[^,]*, from (the operator|"[^"]*"( \(id [^)]*\))?)$/;

export async function refuseUnaskedFanOut(tx: Transaction, { run, agent }: Caller): Promise<void> {
  // A child exists only because the person asked.
  if (agent.subagents.fanOut !== "explicit" || isBackground(run)) return;
  const inputs = await tx.sessionsOf(agent.id).inputsOf(run.sessionKey, run.rootId);
  const words = inputs.flatMap((input) => ownWords(textOf(input))).join("\n");
  const tokens = words.toLowerCase().split(/[^\p{L}\p{N}_-]+/u);
  const namesSpecialist = agent.specialists().all.some(({ name }) => tokens.includes(name));
  if ((ASKS_FOR_CHILDREN.test(words) || namesSpecialist) && !REFUSES_CHILDREN.test(words)) return;
  throw new ToolError(
    "The person has not asked for sub-agents (subagents.fanOut is explicit). Nothing was started. Do the work " +
      'yourself, or tell them that they can ask, with a word such as "delegate" or "in parallel".',
  );
}

/** Leaves out what was recalled, overheard or quoted, each of which has a header of another kind. */
function ownWords(text: string): string[] {
  return Array.from(text.matchAll(/⟦([^⟧]*)⟧([^⟦]*)/g)).flatMap(([, header = "", words = ""]) =>
    SENDERS_OWN_HEADER.test(header) ? words : [],
  );
}
