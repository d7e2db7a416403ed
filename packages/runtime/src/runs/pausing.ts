// A pause of one run, or of the whole gateway, takes hold before the next model call.
import type { Run, Tables, Transaction } from "@switchyard/store";
import { tellChat } from "../outbox/post.ts";
import { wakeRun } from "./queue-run.ts";

const SCOPE = "gateway";
const KEY = "paused-by";

/** Who paused the gateway, if it is paused. */
export function gatewayPausedBy(tables: Tables): Promise<string | undefined> {
  return tables.marks.get(SCOPE, KEY);
}

/** `by` pauses, and null resumes. */
export async function setGatewayPause(tx: Transaction, by: string | null): Promise<void> {
  await tx.marks.set(SCOPE, { [KEY]: by });
  await tx.events.append({ event: "gateway.paused", payload: { by } });
  for (const run of by === null ? await tx.runs.waitingFor("resume") : []) await wakeRun(tx, run.id);
}

export async function isPaused(tables: Tables, runId: string): Promise<boolean> {
  return (await gatewayPausedBy(tables)) !== undefined || (await tables.runs.controlOf(runId)).isPaused === true;
}

/** So that the bot does not seem deaf. */
export async function tellOfPause(tx: Transaction, run: Run): Promise<void> {
  const text = (await gatewayPausedBy(tx))
    ? "I am paused. I have kept your message, and will answer when an owner writes /resume."
    : `This work is paused (run ${run.id}). It goes on when it is resumed, and /stop ends it.`;
  const [last] = await tx.outbox.sentTo(run.origin.address, { limit: 1 });
  if (last?.text !== text) await tellChat(tx, run, "notice", text);
}
