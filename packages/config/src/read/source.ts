// One file that is being loaded: its content, where each key is, and the faults found in it.
import type { Diagnostic } from "@switchyard/protocol";
import type { ReadFile } from "../files.ts";

export type Path = readonly (string | number)[];

export class Source {
  readonly file: string;
  /** Set once the file is parsed. */
  lineOf: (path: Path) => number = () => 1;
  readonly #read: ReadFile;
  readonly #diagnostics = new Map<string, Diagnostic>();
  readonly #rejected = new Set<string>();
  readonly #origins = new WeakMap<object, Path>();

  constructor(file: string, read: ReadFile) {
    this.file = file;
    this.#read = read;
  }

  /** In the file's order. */
  get diagnostics(): Diagnostic[] {
    return [...this.#diagnostics.values()].sort((one, other) => one.line - other.line);
  }

  /** Undefined when the file is missing, or unreadable, which is reported. */
  readText(): string | undefined {
    const content = this.#read(this.file);
    if (content.kind === "unreadable") this.reject([], content.message, content.remedy);
    return content.kind === "text" ? content.text.replace(/\r\n?/g, "\n") : undefined;
  }

  error(path: Path, message: string, remedy: string, line?: number): void {
    this.#add("error", path, message, remedy, line);
  }

  warn(path: Path, message: string, remedy: string, line?: number): void {
    this.#add("warning", path, message, remedy, line);
  }

  /** An error after which the value is left out. Later checks then keep quiet about its absence. */
  reject(path: Path, message: string, remedy: string): void {
    this.error(path, message, remedy);
    this.markRejected(path);
  }

  markRejected(path: Path): void {
    this.#rejected.add(formatPath(path));
  }

  /** Where a section was written. Its position in a list does not tell, because faulty items are left out. */
  pathOf(section: object): Path {
    return this.#origins.get(section) ?? [];
  }

  setPathOf(section: object, path: Path): void {
    this.#origins.set(section, path);
  }

  /** Lets go of the parsed file, which would otherwise live as long as the configuration that refers to this. */
  forgetLines(): void {
    this.lineOf = () => 1;
  }

  #add(severity: Diagnostic["severity"], path: Path, message: string, remedy: string, line = this.lineOf(path)): void {
    const key = formatPath(path);
    // Many agents can inherit one faulty value, which is still one fault.
    const identity = `${line} ${key} ${message}`;
    if (this.#rejected.has(key) || this.#diagnostics.has(identity)) return;
    this.#diagnostics.set(identity, { severity, file: this.file, line, key, message, remedy });
  }
}

/** The same for `forEach`, `foreach` and `for_each`. */
export function looseKey(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, "");
}

export function formatPath(path: Path): string {
  const parts = path.map((part) => (typeof part === "number" ? `[${part}]` : `.${printableKey(part)}`));
  return parts.join("").replace(/^\./, "");
}

/** A missing space or colon makes a value, which may be a secret, part of its key. */
function printableKey(key: string): string {
  const name = /^[^\s:=]{0,40}/.exec(key)?.[0] ?? "";
  if (name === key) return key;
  return name.length < 40 ? `${name}…` : `${name.slice(0, 4)}…`;
}
