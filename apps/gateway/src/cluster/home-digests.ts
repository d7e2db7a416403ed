// Digests of the folders in a home that shape what its agents do.
import { hash } from "node:crypto";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { homePaths } from "@switchyard/config";

const MAX_ENTRIES = 2000;
/** A larger file counts by its size alone. */
const MAX_READ_BYTES = 2 ** 20;
const LOCAL_NAME = /^(\.|node_modules$|__pycache__$)/;

export class HomeDigests {
  readonly #home: string;
  /** By file and what `stat` said of it, so that only a changed one is read again. */
  #known = new Map<string, string>();

  constructor(home: string) {
    this.#home = home;
  }

  /** By names such as `skills/`. A folder without files has none. */
  async read(): Promise<Record<string, string>> {
    const { workflows, specialists, skills } = homePaths(this.#home);
    const seen = new Map<string, string>();
    const digests: Record<string, string> = {};
    for (const folder of [workflows, specialists, skills]) {
      const lines = await this.#describe(folder, seen);
      if (lines.length > 0) digests[`${basename(folder)}/`] = hash("sha256", lines.join("\n")).slice(0, 8);
    }
    this.#known = seen;
    return digests;
  }

  async #describe(root: string, seen: Map<string, string>): Promise<string[]> {
    const lines: string[] = [];
    // The list grows while it is walked.
    const paths = [""];
    for (const path of paths) {
      const file = join(root, path);
      const stats = await stat(file).catch(() => undefined);
      if (stats?.isDirectory()) {
        const names = (await readdir(file).catch((): string[] => [])).filter((name) => !LOCAL_NAME.test(name)).sort();
        paths.push(...names.slice(0, MAX_ENTRIES - paths.length).map((name) => join(path, name)));
      } else if (stats?.isFile()) {
        const stamp = `${file} ${stats.size} ${stats.ctimeMs}`;
        const digest = this.#known.get(stamp) ?? (await digestOf(file, stats.size));
        seen.set(stamp, digest);
        lines.push(`${path} ${digest}`);
      }
    }
    return lines;
  }
}

async function digestOf(file: string, size: number): Promise<string> {
  if (size > MAX_READ_BYTES) return String(size);
  const text = await readFile(file, "utf8").catch(() => "unreadable");
  return hash("sha256", text.replace(/^\uFEFF|\r/g, ""));
}
