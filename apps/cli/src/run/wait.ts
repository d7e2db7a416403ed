// `--wait` for a goal or a workflow: starts it, and shows its progress until it ends.
import type { SequencedEvent } from "@switchyard/protocol";
import { ApprovalPrompts } from "../approval/prompts.ts";
import type { Client } from "../client.ts";
import { EXIT } from "../exit.ts";
import { note } from "../output.ts";
import { firstSignal } from "../signals.ts";

export interface Work<State> {
  noun: string;
  begin(): Promise<{ id: string }>;
  /** The root of its tree, where that need not be itself. */
  rootOf?(id: string): Promise<string>;
  /** Whether an event of its tree calls for another look. `isOwn` if the event is about its own run. */
  isProgress(event: SequencedEvent["event"], isOwn: boolean): boolean;
  /** Prints what is new. */
  look(id: string): Promise<State>;
}

/** Gives the last look. Ctrl-C cancels the work. */
export async function waitFor<State>(client: Client, work: Work<State>): Promise<State> {
  // Both begin before the request: its events, or a Ctrl-C, can come before its response.
  const events = client.events();
  const interrupted = firstSignal(["SIGINT"], EXIT.failed);
  const { id } = await work.begin();
  note(`Following the ${work.noun} ${id}. Ctrl-C cancels it, and undoes nothing.`);

  const prompts = new ApprovalPrompts(client);
  const following = follow(work, id, events, prompts).finally(() => prompts.close());
  const cancelling = interrupted.then(() => client.call("runs.cancel", { id })).then(() => following);
  return Promise.race([following, cancelling]);
}

async function follow<State>(
  work: Work<State>,
  id: string,
  events: AsyncIterable<SequencedEvent>,
  prompts: ApprovalPrompts,
): Promise<State> {
  const rootId = (await work.rootOf?.(id)) ?? id;
  for await (const { event, payload } of events) {
    if (!("rootId" in payload) || payload.rootId !== rootId) continue;
    const isOwn = payload.runId === id;
    if (event === "run.ended" && isOwn) break;
    if (work.isProgress(event, isOwn)) await work.look(id);
    else if (event === "approval.changed") prompts.onChange(payload.approvalId, payload.status);
    else if (event === "chat.message" && payload.kind === "notice") note(payload.text);
  }
  return work.look(id);
}
