// Where the log's lines go. A destination that is full or gone loses lines, and never stops the gateway.
import { writeSync } from "node:fs";
import { errorCode } from "@switchyard/protocol";

/** A slow reader of a pipe is waited for, a second at most. */
const PAUSE_MS = 10;
const MAX_PAUSES = 100;

export class LogOutput {
  readonly #descriptor: number;
  readonly #describeLoss: (lines: number) => string;
  #lost = 0;
  #isMidLine = false;

  constructor(descriptor: number, describeLoss: (lines: number) => string) {
    this.#descriptor = descriptor;
    this.#describeLoss = describeLoss;
  }

  /** Writes at once, so that the last lines before a crash are not lost. */
  write(line: string): void {
    const preface = this.#lost > 0 ? `${this.#isMidLine ? "\n" : ""}${this.#describeLoss(this.#lost)}` : "";
    this.#lost = this.#send(Buffer.from(preface + line)) ? 0 : this.#lost + 1;
  }

  #send(bytes: Buffer): boolean {
    // A reader that has already let a line go is not waited for again.
    let pausesLeft = this.#lost > 0 ? 0 : MAX_PAUSES;
    let sent = 0;
    while (sent < bytes.length) {
      try {
        sent += writeSync(this.#descriptor, bytes, sent);
        this.#isMidLine = sent < bytes.length;
      } catch (error) {
        if (errorCode(error) !== "EAGAIN" || pausesLeft-- === 0) return false;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
      }
    }
    return true;
  }
}
