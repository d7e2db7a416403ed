// A configuration's text while it is being changed.
import { isRecord } from "@switchyard/protocol";
import { ConfigError, isError } from "../diagnostics.ts";
import { type Path, Source } from "../read/source.ts";
import { parseYaml } from "../read/yaml.ts";
import { configSchema } from "../schema/config.ts";
import { listOf, type Section, typed, valueAt } from "./written.ts";
import { isBareKey, removeFrom, setIn } from "./yaml-edit.ts";

export class Draft {
  readonly #file: string;
  readonly #lineBreak: string;
  readonly #endsInLineBreak: boolean;
  #text: string;
  #data: Section | undefined;

  constructor(file: string, saved: string) {
    this.#file = file;
    this.#lineBreak = /\r\n?|\n/.exec(saved)?.[0] ?? "\n";
    this.#endsInLineBreak = /[\r\n]$/.test(saved) || saved === "{}";
    this.#text = saved.replace(/\r\n?/g, "\n").replace(/(?<!\n)$/, "\n");
  }

  /** With the line endings of the saved file's first line. */
  get text(): string {
    return (this.#endsInLineBreak ? this.#text : this.#text.slice(0, -1)).replaceAll("\n", this.#lineBreak);
  }

  /** Throws a `ConfigError` if the text does not parse. */
  get data(): Section {
    if (this.#data) return this.#data;
    const source = new Source(this.#file, () => ({ kind: "missing" }));
    const data = typed(parseYaml(this.#text, source), configSchema);
    if (!isRecord(data) && source.diagnostics.length === 0) {
      source.error([], "The file has no settings.", "Write key: value lines, or {} to take every default.");
    }
    if (!isRecord(data) || source.diagnostics.some(isError)) throw new ConfigError(source.diagnostics);
    this.#data = data;
    return data;
  }

  get(path: Path): unknown {
    return valueAt(this.data, path);
  }

  isBare(path: Path): boolean {
    return this.get(path) === null && isBareKey(this.#text, path);
  }

  set(path: Path, value: unknown): void {
    this.#text = setIn(this.#text, path, value);
    this.#data = undefined;
  }

  /** Returns the item's position. */
  append(path: Path, item: unknown): number {
    const { length } = listOf(this.get(path));
    this.set([...path, length], item);
    return length;
  }

  remove(paths: readonly Path[]): void {
    if (paths.length === 0) return;
    this.#text = removeFrom(this.#text, paths);
    this.#data = undefined;
  }
}
