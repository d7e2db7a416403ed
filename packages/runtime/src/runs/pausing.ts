// A pause of one run, or of the whole gateway, takes hold before the next model call or tool step.
import { ADMIN_CHANNEL, type WaitReason } from "@switchyard/protocol";
import { conversationKey, type Run, type Tables, type Transaction } from "@switchyard/store";
import { tellChat } from "../outbox/post.ts";
import { wakeRun } from "./queue-run.ts";

const SCOPE = "gateway";
const KEY = "paused-by";
/** Begins the key of each conversation that has been told of this pause. */
const TOLD = "told-of-pause ";

/** Who paused the gateway, if it is paused. */
export function gatewayPausedBy(tables: Tables): Promise<string | undefined> {
  return tables.marks.get(SCOPE, KEY);
}

/** `by` pauses, and null resumes. False if it was so already. */
export async function setGatewayPause(tx: Transaction, by: string | null): Promise<boolean> {
  const wasPaused = (await gatewayPausedBy(tx)) !== undefined;
  if (wasPaused === (by !== null)) return false;
  await tx.marks.set(SCOPE, { [KEY]: by });
  await tx.events.append({ event: "gateway.paused", payload: { by } });
  if (by !== null) return true;
  for (const key of (await tx.marks.list(SCOPE, TOLD)).keys()) await tx.marks.set(SCOPE, { [key]: null });
  await wakeWaiting(tx, "resume", (run) => !run.control.isPaused);
  return true;
}

/** Also those at work, since one may have been refused its step and not yet have begun to wait. */
export async function wakeWaiting(tx: Transaction, reason: WaitReason, concerns: (run: Run) => boolean): Promise<void> {
  for (const run of await tx.runs.live()) {
    if ((run.status !== "waiting" || run.waitsFor === reason) && concerns(run)) await wakeRun(tx, run.id);
  }
}

export async function isPaused(tables: Tables, runId: string): Promise<boolean> {
  return (await gatewayPausedBy(tables)) !== undefined || (await tables.runs.controlOf(runId)).isPaused === true;
}

/** So that the bot does not seem deaf. */
export async function tellOfPause(tx: Transaction, run: Run): Promise<void> {
  if ((await gatewayPausedBy(tx)) !== undefined) return tellOfGatewayPause(tx, run);
  const text = `This work is paused (run ${run.id}). It goes on when it is resumed, and /stop ends it.`;
  const [last] = await tx.outbox.sentTo(run.origin.address, { limit: 1 });
  if (last?.text !== text) await tellChat(tx, run, "notice", text);
}

/** Once for each conversation. The operator hears it for each message, since each may come from another terminal. */
async function tellOfGatewayPause(tx: Transaction, run: Run): Promise<void> {
  const isOperator = run.origin.address.channel === ADMIN_CHANNEL;
  const key = TOLD + (isOperator ? run.id : conversationKey(run.origin.address));
  if (await tx.marks.get(SCOPE, key)) return;
  await tx.marks.set(SCOPE, { [key]: run.id });
  const text = isOperator
    ? 'The gateway is paused. The message is kept, and will be answered after "switchyard resume".'
    : "I am paused. I keep your messages, and will answer when an owner writes /resume.";
  await tellChat(tx, run, "notice", text);
}
