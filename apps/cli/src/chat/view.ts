// Turns a conversation's events into what the terminal shows. A terminal cannot take text back,
// so the view remembers what it has shown of the answer being written, and adds only the rest.
import type { SequencedEvent } from "@switchyard/protocol";
import { endingNote, fileNote } from "../conversation.ts";
import { oneLine } from "../output.ts";

export interface Screen {
  /** Part of an answer. */
  write(text: string): void;
  /** A whole line from the gateway. */
  note(text: string): void;
}

export class ChatView {
  readonly #screen: Screen;
  readonly #explainedRuns = new Set<string>();
  #draft: { runId: string; shown: string } | undefined;

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  show({ event, payload }: SequencedEvent): void {
    switch (event) {
      case "chat.delta": {
        const before = payload.restart ? "" : this.#shownOf(payload.runId);
        return this.#showDraft(payload.runId, before + payload.text);
      }
      case "chat.message":
        if (payload.kind === "answer") return this.#showAnswer(payload.runId, payload.text);
        if (payload.kind === "file") return this.#note(fileNote(payload.text));
        this.#explainedRuns.add(payload.runId);
        return this.#note(payload.text);
      case "approval.changed":
        // The notice before it was a request, and explains no failure.
        if (payload.status === "pending") this.#explainedRuns.delete(payload.runId);
        return;
      case "tool.finished":
        return this.#note(`· ${payload.isError ? "failed to use" : "used"} ${oneLine(payload.name)}`);
      case "run.ended": {
        const isExplained = this.#explainedRuns.delete(payload.runId);
        if (this.#draft?.runId === payload.runId) this.endLine();
        if (payload.status !== "succeeded" && !isExplained) this.#note(endingNote(payload));
        return;
      }
      default:
        return;
    }
  }

  endLine(): void {
    if (this.#draft?.shown && !this.#draft.shown.endsWith("\n")) this.#screen.write("\n");
    this.#draft = undefined;
  }

  #shownOf(runId: string): string {
    return this.#draft?.runId === runId ? this.#draft.shown : "";
  }

  #showDraft(runId: string, text: string): void {
    if (this.#draft?.runId !== runId || !text.startsWith(this.#draft.shown)) this.endLine();
    this.#screen.write(text.slice(this.#shownOf(runId).length));
    this.#draft = { runId, shown: text };
  }

  #showAnswer(runId: string, text: string): void {
    // The stored answer may lack the blank space that was streamed around it.
    const shown = this.#shownOf(runId);
    const leadingSpace = shown.slice(0, shown.length - shown.trimStart().length);
    if (shown.trim() !== text.trim()) this.#showDraft(runId, shown ? leadingSpace + text.trimStart() : text);
    this.endLine();
  }

  #note(text: string): void {
    this.endLine();
    this.#screen.note(text);
  }
}
