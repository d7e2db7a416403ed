// The keyboard and screen of `chat`. Output that arrives at the prompt appears above it, and spares what was typed.
import { clearScreenDown, createInterface, type Interface, moveCursor } from "node:readline";
import { note, plain } from "../output.ts";
import type { Screen } from "./view.ts";

export class ChatTerminal implements Screen {
  readonly isInteractive = process.stdin.isTTY === true && process.stderr.isTTY === true;
  /** Resolves when a person leaves with Ctrl-D. Piped input ends only when its last line has been read. */
  readonly left: Promise<void>;
  readonly #reader: Interface;
  readonly #lines: AsyncIterator<string, undefined>;
  #isPrompting = false;
  #isClosed = false;

  constructor(onControlC: () => void) {
    const output = this.isInteractive ? process.stderr : undefined;
    this.#reader = createInterface({ input: process.stdin, output, prompt: "", crlfDelay: Infinity });
    this.#lines = this.#reader[Symbol.asyncIterator]();
    this.#reader.on("SIGINT", onControlC);
    this.left = new Promise((resolve) => {
      this.#reader.on("close", () => {
        this.#isClosed = true;
        if (!this.isInteractive) return;
        if (this.#isPrompting) process.stderr.write("\n");
        resolve();
      });
    });
  }

  get isPrompting(): boolean {
    return this.#isPrompting;
  }

  /** Undefined at the end of the input. */
  async readLine(): Promise<string | undefined> {
    if (this.isInteractive && !this.#isClosed) {
      process.stderr.write("\n");
      this.#isPrompting = true;
      this.#reader.setPrompt("you> ");
      this.#reader.prompt(true);
    }
    const { value } = await this.#lines.next();
    this.#isPrompting = false;
    this.#reader.setPrompt("");
    return value;
  }

  /** Empties the line being typed, and says whether there was anything in it. */
  discardTyped(): boolean {
    const hadText = this.#reader.line !== "";
    this.#reader.write(null, { ctrl: true, name: "e" });
    this.#reader.write(null, { ctrl: true, name: "u" });
    return hadText;
  }

  /** `show` must end its last line. */
  abovePrompt(show: () => void): void {
    if (!this.#isPrompting || this.#isClosed) return show();
    const { rows, cols } = this.#reader.getCursorPos();
    moveCursor(process.stderr, -cols, -rows);
    clearScreenDown(process.stderr);
    show();
    // The redraw starts by moving up over the rows that it takes to be its own.
    process.stderr.write("\n".repeat(rows));
    this.#reader.prompt(true);
  }

  write(text: string): void {
    process.stdout.write(plain(text));
  }

  note(text: string): void {
    note(text);
  }

  close(): void {
    this.#reader.close();
  }
}
