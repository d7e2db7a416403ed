// Collects the streamed answer, and keeps out the reasoning that some servers put ahead of it in <think> tags.
import { ProviderError } from "./provider-error.ts";

const MAX_ANSWER_CHARS = 1_000_000;

const OPENING_TAGS = ["<think>", "<thinking>"];

export class AnswerText {
  readonly #onText: ((textSoFar: string) => void) | undefined;
  #text = "";
  /** What cannot be told from a tag until more arrives. */
  #held = "";
  /** Set while inside reasoning. */
  #closingTag: string | undefined;
  #hasReasoned = false;

  constructor(onText?: (textSoFar: string) => void) {
    this.#onText = onText;
  }

  get length(): number {
    return this.#text.length;
  }

  add(piece: string): void {
    const visible = this.#text ? piece : this.#skipReasoning(piece);
    if (!visible) return;
    this.#text += visible;
    if (this.#text.length > MAX_ANSWER_CHARS) {
      throw new ProviderError("runaway", `more than ${MAX_ANSWER_CHARS} characters of text`);
    }
    this.#onText?.(this.#text);
  }

  finish(): string {
    return this.#closingTag ? "" : this.#text || this.#held.trim();
  }

  #skipReasoning(piece: string): string {
    this.#held += piece;
    for (;;) {
      if (this.#closingTag) {
        const end = this.#held.indexOf(this.#closingTag);
        if (end < 0) {
          this.#held = this.#held.slice(-this.#closingTag.length);
          return "";
        }
        this.#held = this.#held.slice(end + this.#closingTag.length);
        this.#hasReasoned = true;
      }
      const start = this.#held.trimStart();
      const tag = OPENING_TAGS.find((opening) => start.startsWith(opening));
      this.#closingTag = tag?.replace("<", "</");
      if (tag) this.#held = start.slice(tag.length);
      else if (OPENING_TAGS.some((opening) => opening.startsWith(start))) return "";
      else return this.#hasReasoned ? start : this.#held;
    }
  }
}
