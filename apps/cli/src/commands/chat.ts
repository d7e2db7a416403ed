import type { SequencedEvent } from "@switchyard/protocol";
import type { Command } from "commander";
import { findApproval } from "../approval/lookup.ts";
import { decide, isDecision } from "../chat/decision.ts";
import { ChatTerminal } from "../chat/terminal.ts";
import { ChatView } from "../chat/view.ts";
import { type Client, withGateway } from "../client.ts";
import { backgroundNote, type ConversationOptions, fileNote, withConversationOptions } from "../conversation.ts";
import { CommandError, EXIT, reportFailure } from "../exit.ts";
import { examples } from "../help.ts";
import { ago, note } from "../output.ts";
import { firstSignal } from "../signals.ts";

const EARLIER_MESSAGES = 5;

export function define(command: Command): void {
  withConversationOptions(command)
    .addHelpText("after", "\nEach line is one message. Ctrl-C cancels the turn, and Ctrl-D leaves.")
    .addHelpText("after", "/approve NUMBER and /deny NUMBER decide an approval. The next line answers a question.")
    .addHelpText(
      "after",
      examples("switchyard chat", "switchyard chat --agent ops --session release", "switchyard chat < questions.txt"),
    )
    .action((options: ConversationOptions) => withGateway((client) => chat(client, options)));
}

async function chat(client: Client, options: ConversationOptions): Promise<void> {
  const events = client.events();
  const conversation = { agentId: options.agent, session: options.session };
  const history = await client.call("chat.history", { ...conversation, limit: EARLIER_MESSAGES });
  for (const { kind, text, at } of history.messages) {
    note(`[${ago(at, Date.now())}] ${kind === "file" ? fileNote(text) : text}\n`);
  }
  if (process.stdin.isTTY) note(`Talking to ${history.agentId}. Ctrl-C cancels a turn, and Ctrl-D leaves.`);
  await new Chat(client, options, history.sessionKey).run(events);
}

type RequestChange = Extract<SequencedEvent, { event: "approval.changed" }>["payload"];

interface Turn {
  sent: Promise<{ runId: string }>;
  end(succeeded: boolean): void;
}

class Chat {
  readonly #client: Client;
  readonly #options: ConversationOptions;
  readonly #sessionKey: string;
  readonly #terminal = new ChatTerminal(() => this.#onControlC());
  readonly #view = new ChatView(this.#terminal);
  /** The trees, begun here, that still have work to do. */
  readonly #liveTrees = new Set<string>();
  /** The approvals and questions of this conversation that wait. */
  readonly #requests = new Set<number>();
  #turn: Turn | undefined;

  constructor(client: Client, options: ConversationOptions, sessionKey: string) {
    this.#client = client;
    this.#options = options;
    this.#sessionKey = sessionKey;
  }

  async run(events: AsyncIterable<SequencedEvent>): Promise<void> {
    // At a keyboard Ctrl-C is a key. As a signal it comes from elsewhere, and also ends the chat.
    const interrupted = firstSignal(["SIGINT"], EXIT.failed).then(async () => {
      await this.#cancelTurn();
      throw new CommandError("Interrupted.");
    });
    try {
      await Promise.race([this.#converse(), this.#follow(events), this.#terminal.left, interrupted]);
    } finally {
      this.#view.endLine();
      this.#terminal.close();
    }
    if (this.#liveTrees.size > 0) note(backgroundNote(this.#options));
  }

  async #converse(): Promise<void> {
    for (;;) {
      const text = (await this.#terminal.readLine())?.trim();
      if (text === undefined) return;
      if (text === "") continue;
      const succeeded = await (isDecision(text) ? decide(this.#client, text) : this.#takeTurn(text));
      // A person has seen the failure and carried on; a script learns of it by the status.
      if (!succeeded && !this.#terminal.isInteractive) process.exitCode = EXIT.failed;
    }
  }

  async #takeTurn(text: string): Promise<boolean> {
    const { agent: agentId, session } = this.#options;
    const sent = this.#client.call("chat.send", { agentId, session, text });
    const ended = new Promise<boolean>((end) => {
      this.#turn = { sent, end };
    });
    try {
      const { runId } = await sent;
      return (await this.#mayBeHeldUp(runId)) || (await ended);
    } catch (error) {
      // One refused message, such as a long one, does not end the conversation.
      if (!(error instanceof CommandError && error.status === EXIT.usage)) throw error;
      note(error.message);
      return false;
    } finally {
      this.#turn = undefined;
    }
  }

  /** A turn can be stuck behind any request of its conversation, and a person needs the prompt to decide that. */
  async #mayBeHeldUp(runId: string): Promise<boolean> {
    const requests = await Promise.all([...this.#requests].map((id) => findApproval(this.#client, id)));
    const pending = requests.filter(({ status }) => status === "pending");
    return pending.some((request) => this.#terminal.isInteractive || request.runId === runId);
  }

  async #follow(events: AsyncIterable<SequencedEvent>): Promise<void> {
    for await (const event of events) {
      // Events can overtake the response that tells which run is ours.
      const sent = await this.#turn?.sent.catch(() => undefined);
      if ("sessionKey" in event.payload && event.payload.sessionKey === this.#sessionKey) this.#show(event);
      if ("rootId" in event.payload && event.payload.runId === sent?.runId) this.#liveTrees.add(event.payload.rootId);
      if (event.event === "approval.changed") await this.#onRequest(event.payload, sent?.runId);
      if (event.event !== "run.ended") continue;
      const { runId, rootId, status, treeSettled } = event.payload;
      if (treeSettled) this.#liveTrees.delete(rootId);
      if (runId === sent?.runId) this.#turn?.end(status === "succeeded");
    }
  }

  async #onRequest(change: RequestChange, turnId: string | undefined): Promise<void> {
    const { approvalId: id, status, runId, rootId, sessionKey } = change;
    if (sessionKey !== this.#sessionKey && !this.#liveTrees.has(rootId)) return;
    if (status !== "pending") {
      this.#requests.delete(id);
      // The line answered background work, which is not waited for.
      if (runId === turnId && sessionKey !== this.#sessionKey) this.#turn?.end(true);
      return;
    }
    this.#requests.add(id);
    const { kind } = await findApproval(this.#client, id);
    this.#view.endLine();
    if (kind === "approval") {
      this.#terminal.abovePrompt(() => note(`To decide here: /approve ${id}, or /deny ${id} REASON`));
    }
    if (this.#terminal.isInteractive || runId === turnId || rootId === turnId) this.#turn?.end(true);
  }

  #show(event: SequencedEvent): void {
    // While someone may be typing, an answer appears whole.
    if (event.event === "chat.delta" && this.#terminal.isPrompting) return;
    this.#terminal.abovePrompt(() => this.#view.show(event));
  }

  #onControlC(): void {
    if (this.#turn) this.#cancelTurn().catch(reportFailure);
    else if (!this.#terminal.discardTyped()) this.#terminal.abovePrompt(() => note("Ctrl-D leaves."));
  }

  async #cancelTurn(): Promise<void> {
    const sent = await this.#turn?.sent;
    if (sent) await this.#client.call("runs.cancel", { id: sent.runId });
  }
}
