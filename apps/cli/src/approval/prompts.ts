// Puts the requests of `ask`'s work to the person at the terminal, one at a time. The gateway's notice has shown them.
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { type Approval, type ApprovalStatus, errorMessage } from "@switchyard/protocol";
import type { Client } from "../client.ts";
import { note } from "../output.ts";
import { findApproval } from "./lookup.ts";
import { decisionNote, howToDecide } from "./report.ts";

const TYPED_AHEAD_MS = 100;

export class ApprovalPrompts {
  readonly #client: Client;
  /** By request. Aborted when the request changes. */
  readonly #open = new Map<number, AbortController>();
  #queue = Promise.resolve();

  constructor(client: Client) {
    this.#client = client;
  }

  onChange(id: number, status: ApprovalStatus): void {
    this.#open.get(id)?.abort();
    this.#open.delete(id);
    if (status !== "pending") return;
    const changed = new AbortController();
    this.#open.set(id, changed);
    this.#queue = this.#queue.then(() => this.#put(id, changed.signal)).catch((error) => note(errorMessage(error)));
  }

  /** Withdraws the prompts, and waits for a decision that is on its way. */
  async close(): Promise<void> {
    for (const changed of this.#open.values()) changed.abort();
    await this.#queue;
  }

  async #put(id: number, changed: AbortSignal): Promise<void> {
    const approval = await findApproval(this.#client, id);
    if (approval.status !== "pending") return;
    const isOurs = !approval.decisions.some(({ by }) => by === "operator");
    if (!isOurs) return note("Waiting for the next approver. Ctrl-C cancels the run.");

    while (process.stdin.isTTY && process.stderr.isTTY && !process.stdin.readableEnded) {
      const prompt = approval.kind === "question" ? `Your answer to ${id}: ` : `Approve ${id}? [yes, or no REASON] `;
      const line = await readLine(prompt, changed);
      if (changed.aborted) return;
      const decided = line ? await this.#decide(approval, line) : undefined;
      if (decided) return note(decisionNote(decided));
    }
    note(`Waiting for a person. Ctrl-C cancels the run.\n${howToDecide(approval)}`);
  }

  /** Undefined for a line that decides nothing. */
  async #decide({ id, kind }: Approval, line: string): Promise<Approval | undefined> {
    if (kind === "question") return this.#client.call("approvals.answer", { id, text: line });
    if (/^y(es)?$/i.test(line)) return this.#client.call("approvals.approve", { id });
    const denial = /^no?(?:[\s,.:]+(.*))?$/i.exec(line);
    return denial ? this.#client.call("approvals.deny", { id, reason: denial[1] }) : undefined;
  }
}

/** Undefined at the end of the input, or once `signal` is aborted. */
async function readLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
  // The terminal keeps its own line editing, so Ctrl-C stays a signal.
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  const closed = new Promise<undefined>((resolve) => reader.once("close", () => resolve(undefined)));
  // Lines typed before the request showed are read and dropped: they must not decide it.
  await delay(TYPED_AHEAD_MS);
  if (signal.aborted) return undefined;
  process.stderr.write(prompt);
  const line = await Promise.race([closed, new Promise<string>((resolve) => reader.once("line", resolve))]);
  reader.close();
  if (line === undefined) process.stderr.write("\n");
  return line?.trim();
}
