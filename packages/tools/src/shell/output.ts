// A command's output in bounded memory: whole while file tools could read it, and beyond that its start and its end.
// Secrets are masked before any cut is made, since one that is cut in two would not be recognised.
import { MAX_FILE_BYTES } from "../files/disk.ts";
import { gapMarker } from "../files/large-results.ts";

export interface Masks {
  redact: (text: string) => string;
  /** Holds back an end that may become a secret. */
  redactDraft: (text: string) => string;
}

/** Leaves room for what is not masked yet, and for the exit status. */
const WHOLE_BYTES = MAX_FILE_BYTES - 256 * 1024;
/** With twice the tail, this fits in a readable file in any script. */
const HEAD_CHARS = 2 * 1024 * 1024;
const TAIL_CHARS = 512 * 1024;
/** A secret up to this long is still whole in `#recent` when its last character arrives. */
const OVERLAP_CHARS = 16 * 1024;

export class Output {
  readonly #masks: Masks;
  #byteCount = 0;
  /** Empty until the output is too long to keep whole. */
  #head = "";
  #droppedChars = 0;
  #tail = "";
  /** Not masked yet. */
  #recent = "";
  #isWhole = false;

  constructor(masks: Masks) {
    this.#masks = masks;
  }

  add(text: string): void {
    this.#recent += text;
    if (this.#recent.length < 4 * OVERLAP_CHARS) return;
    const masked = this.#masks.redact(this.#recent);
    this.#recent = masked.slice(-OVERLAP_CHARS);
    this.#keep(masked.slice(0, -OVERLAP_CHARS));
  }

  /** The program has said all that it meant to, so nothing needs holding back. */
  complete(): void {
    this.#isWhole = true;
  }

  /** All from a position on, and the position to go on from. */
  read(from = 0): { text: string; next: number } {
    const { redact, redactDraft } = this.#masks;
    const tail = this.#tail + (this.#isWhole ? redact : redactDraft)(this.#recent);
    const tailStart = this.#head.length + this.#droppedChars;
    const missed = tailStart - Math.max(from, this.#head.length);
    const gap = missed > 0 ? gapMarker(missed) : "";
    const text = this.#head.slice(from) + gap + tail.slice(Math.max(0, from - tailStart));
    return { text: text.toWellFormed(), next: Math.max(from, tailStart + tail.length) };
  }

  #keep(text: string): void {
    this.#byteCount += Buffer.byteLength(text);
    this.#tail += text;
    if (this.#byteCount <= WHOLE_BYTES) return;
    const room = HEAD_CHARS - this.#head.length;
    this.#head += this.#tail.slice(0, room);
    this.#tail = this.#tail.slice(room);
    // Cutting copies the tail, so it is done seldom.
    if (this.#tail.length < 2 * TAIL_CHARS) return;
    this.#droppedChars += this.#tail.length - TAIL_CHARS;
    this.#tail = this.#tail.slice(-TAIL_CHARS);
  }
}
