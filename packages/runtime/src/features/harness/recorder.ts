// Turns what a harness says and does during one prompt into the draft, the transcript and events.
import { randomUUID } from "node:crypto";
import { clip, type StoredEvent, textContent } from "@switchyard/protocol";
import type { Transaction } from "@switchyard/store";
import { type Action, pathsOf, resultOf } from "@switchyard/tools/acp";
import { aboutRun } from "../../runs/queue-run.ts";
import type { Work } from "./work.ts";

const MAX_TEXT_CHARS = 200_000;
const MAX_DETAIL_CHARS = 8000;
const MAX_EVENT_CHARS = 1000;

type UpdateKind = Extract<StoredEvent, { event: "harness.updated" }>["payload"]["kind"];

export class Recorder {
  /** Since the last action or plan. */
  #text = "";
  #lastSaid = "";
  readonly #open = new Map<string, Action>();
  readonly #closed = new Set<string>();

  get isInAction(): boolean {
    return this.#open.size > 0;
  }

  /** The harness's last words. What it said on its way is in the transcript. */
  answer(work: Work): string {
    return this.#unsaved(work) || this.#lastSaid;
  }

  addText({ host, setting }: Work, text: string): void {
    if (this.#text.length > MAX_TEXT_CHARS) return;
    this.#text += text;
    host.showDraft(setting.services.redactDraft(this.#text));
  }

  async addAction(work: Work, action: Action): Promise<void> {
    const { toolCallId: id, status, title } = action;
    if (this.#closed.has(id)) return;
    const isNew = !this.#open.has(id);
    this.#open.set(id, action);
    if (isNew) {
      await this.saveText(work);
      await work.journal.lease.transaction((tx) => announce(tx, work, "action_began", title));
    }
    if (status === "completed" || status === "failed") await this.#close(work, action);
  }

  async addPlan(work: Work, plan: string): Promise<void> {
    await this.saveText(work);
    await work.journal.lease.transaction(async (tx) => {
      await appendStep(tx, work, { name: "plan", args: {}, result: plan, isError: false });
      await announce(tx, work, "plan", plan);
    });
  }

  async saveText(work: Work): Promise<void> {
    const { journal, host } = work;
    const text = this.#unsaved(work);
    this.#text = "";
    if (!text) return;
    this.#lastSaid = text;
    await journal.lease.transaction((tx) => journal.append(tx, { role: "assistant", text, toolCalls: [] }));
    host.showDraft("");
  }

  /** For those that had no result when the prompt ended. */
  async closeActions(work: Work): Promise<void> {
    for (const action of this.#open.values()) await this.#close(work, action);
  }

  #unsaved({ setting }: Work): string {
    const text = setting.services.redact(this.#text).trim();
    if (this.#text.length <= MAX_TEXT_CHARS) return text;
    return `${text.slice(0, MAX_TEXT_CHARS)}\n\n(Cut off here, at ${MAX_TEXT_CHARS} characters.)`;
  }

  #close(work: Work, action: Action): Promise<void> {
    const { toolCallId, title, kind, rawInput, status } = action;
    this.#open.delete(toolCallId);
    this.#closed.add(toolCallId);
    const args = { title, paths: pathsOf(action).join(", "), input: JSON.stringify(rawInput) ?? "" };
    const isError = status !== "completed";
    return work.journal.lease.transaction(async (tx) => {
      await appendStep(tx, work, { name: kind ?? "other", args, result: resultOf(action), isError });
      await announce(tx, work, isError ? "action_failed" : "action_completed", title);
    });
  }
}

/** Records that the gateway turned a request down without asking anyone. */
export function recordRefusal(work: Work, { title }: Action, reason: string): Promise<void> {
  return work.journal.lease.transaction(async (tx) => {
    await appendStep(tx, work, { name: "permission", args: { title }, result: `Refused. ${reason}`, isError: true });
    await announce(tx, work, "refused", `${title}: ${reason}`);
    await work.host.notify(tx, `A request of the harness "${work.harness.name}" was refused. ${reason}`);
  });
}

/** A call is stored only together with its result, so that nothing ever takes it for one still to be run. */
async function appendStep(
  tx: Transaction,
  { journal, setting }: Work,
  step: { name: string; args: Record<string, string>; result: string; isError: boolean },
): Promise<void> {
  const fit = (text: string): string => clip(setting.services.redact(text), MAX_DETAIL_CHARS);
  const given = Object.entries(step.args).filter(([, value]) => value);
  const args = Object.fromEntries(given.map(([key, value]) => [key, fit(value)]));
  const [id, name] = [randomUUID(), `acp_${step.name}`];
  await journal.append(tx, { role: "assistant", text: "", toolCalls: [{ id, name, args }] });
  const content = textContent(fit(step.result));
  await journal.append(tx, { role: "tool", callId: id, name, content, isError: step.isError });
  await journal.checkpoint(tx, {});
}

function announce(tx: Transaction, work: Work, kind: UpdateKind, text: string): Promise<void> {
  const { services } = work.setting;
  const about = aboutRun(work.journal.run);
  tx.afterCommit(() => services.announce({ event: "run.stepped", payload: about }));
  const payload = { ...about, harness: work.harness.name, kind, text: clip(services.redact(text), MAX_EVENT_CHARS) };
  return tx.events.append({ event: "harness.updated", payload });
}
