// The versions of the configuration that have served, one private file each. They hold the text as it was saved.
import { createHmac, randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { createPrivateFile, replacePrivateFile } from "../files.ts";
import { createPrivateFolder, homePaths } from "../home.ts";

export const MAX_REVISIONS = 100;

const revisionSchema = z.object({ at: z.number(), actor: z.string(), text: z.string() });
export type Revision = z.infer<typeof revisionSchema> & { id: number };

export class History {
  readonly folder: string;
  #key: Buffer | undefined;

  constructor(home: string) {
    this.folder = homePaths(home).history;
  }

  /** Newest first. */
  ids(): number[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return names
      .filter((name) => /^\d+\.json$/.test(name))
      .map((name) => Number.parseInt(name, 10))
      .sort((one, other) => other - one);
  }

  /** Undefined if it is gone or damaged. */
  read(id: number): Revision | undefined {
    try {
      return { id, ...revisionSchema.parse(JSON.parse(readFileSync(this.#fileOf(id), "utf8"))) };
    } catch {
      return undefined;
    }
  }

  /** Returns the new version's id, or undefined if the text is that of the newest. */
  add(text: string, actor: string): number | undefined {
    const ids = this.ids();
    const [newest = 0] = ids;
    if (this.read(newest)?.text === text) return undefined;
    createPrivateFolder(this.folder);
    replacePrivateFile(this.#fileOf(newest + 1), `${JSON.stringify({ at: Date.now(), actor, text })}\n`);
    for (const id of ids.slice(MAX_REVISIONS - 1)) rmSync(this.#fileOf(id), { force: true });
    return newest + 1;
  }

  /** Keyed with a secret of the home's, so that it cannot be used to test guesses at what the text holds. */
  readonly digest = (text: string): string => {
    this.#key ??= this.#loadKey();
    return createHmac("sha256", this.#key).update(text).digest("hex").slice(0, 32);
  };

  #loadKey(): Buffer {
    const file = join(this.folder, "digest.key");
    const newKey = randomBytes(32).toString("hex");
    createPrivateFolder(this.folder);
    if (!existsSync(file)) createPrivateFile(file, newKey);
    // An emptied file must not become a key that anyone knows.
    if (readFileSync(file).length < newKey.length) replacePrivateFile(file, newKey);
    return readFileSync(file);
  }

  #fileOf(id: number): string {
    return join(this.folder, `${id}.json`);
  }
}
