/** Turns drafts, which may start over, into pieces for a stream that can take nothing back. */
export class GrowingText {
  /** What was sent of the message in hand. */
  #sent = "";
  #isEmpty = true;

  /** What to add so that the stream shows this draft. Nothing, while a new attempt retraces the last. */
  draft(text: string): string {
    const draft = text.trim();
    return this.#sent.startsWith(draft) ? "" : this.#reach(draft);
  }

  /** What to add so that the stream ends with this whole message. */
  finish(text: string): string {
    const piece = this.#reach(text.trim());
    this.#sent = "";
    return piece;
  }

  #reach(text: string): string {
    const continues = this.#isEmpty || (this.#sent !== "" && text.startsWith(this.#sent));
    const piece = continues ? text.slice(this.#sent.length) : `\n\n${text}`;
    this.#sent = text;
    this.#isEmpty &&= text === "";
    return piece;
  }
}
