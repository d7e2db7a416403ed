// A folder of skills. It is looked at on every turn, so when nothing has changed that costs one stat, and one a skill.
import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, errorMessage } from "@switchyard/protocol";
import { FileFault, stampOf } from "../files/disk.ts";
import { loadSkill, type Skill } from "./skill.ts";

export interface SkillProblem {
  path: string;
  /** Continues "<path> is left out: ", and ends with the remedy. */
  reason: string;
}

export interface Findings {
  skills: Skill[];
  problems: SkillProblem[];
}

const MAX_ENTRIES = 500;
const SKILL_FILE = "skill.md";
/** File times are coarse, so a second change this soon after the first may leave them as they were. */
const SETTLING_MS = 2000;

export class SkillFolder {
  readonly #path: string;
  readonly #workspace: string | undefined;
  #listing: { stamp: string | undefined; names: string[] } | undefined;
  /** By the name of the skill's folder. */
  #loaded = new Map<string, { stamp: string | undefined; skill: Skill }>();

  constructor(path: string, workspace: string | undefined) {
    this.#path = path;
    this.#workspace = workspace;
  }

  scan(): Findings {
    let names: string[];
    try {
      names = this.#names();
    } catch (error) {
      return { skills: [], problems: [problemAt(this.#path, error)] };
    }
    const found = names.slice(0, MAX_ENTRIES).map((name) => this.#unchanged(name) ?? this.#load(name));
    if (names.length > MAX_ENTRIES) {
      const reason = `only the first ${MAX_ENTRIES} skills of a folder are read. Move the rest to another.`;
      found.push({ path: this.#path, reason });
    }
    return { skills: found.filter((one) => "file" in one), problems: found.filter((one) => "reason" in one) };
  }

  #names(): string[] {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    if (!stats) return [];
    const stamp = settledStampOf(stats);
    if (stamp && stamp === this.#listing?.stamp) return this.#listing.names;

    const names = readdirSync(this.#path, { withFileTypes: true })
      .filter((entry) => !entry.isFile() || entry.name.toLowerCase() === SKILL_FILE)
      .map((entry) => entry.name)
      .filter((name) => !/^(\.|node_modules$|__MACOSX$)/.test(name))
      .sort();
    this.#listing = { stamp, names };
    this.#loaded = new Map();
    return names;
  }

  #unchanged(name: string): Skill | undefined {
    const known = this.#loaded.get(name);
    if (!known?.stamp) return undefined;
    try {
      return settledStampOf(statSync(known.skill.file)) === known.stamp ? known.skill : undefined;
    } catch {
      // The cause is reported when the skill is loaded afresh.
      return undefined;
    }
  }

  #load(name: string): Skill | SkillProblem {
    let path = join(this.#path, name);
    try {
      path = skillFileIn(path);
      const stamp = settledStampOf(statSync(path));
      const skill = loadSkill(path, this.#workspace);
      this.#loaded.set(name, { stamp, skill });
      return skill;
    } catch (error) {
      return problemAt(path, error);
    }
  }
}

function skillFileIn(folder: string): string {
  if (statSync(folder).isFile()) throw new FileFault("a skill needs a folder of its own. Move the file into one.");
  const names = readdirSync(folder).sort();
  const name = names.find((candidate) => candidate.toLowerCase() === SKILL_FILE);
  if (!name) throw new FileFault("it has no SKILL.md. Add one, or move the folder elsewhere.");
  return join(folder, name);
}

/** Undefined while the times cannot be trusted to show the next change. */
function settledStampOf(stats: Stats): string | undefined {
  return Date.now() - stats.ctimeMs < SETTLING_MS ? undefined : stampOf(stats);
}

function problemAt(path: string, error: unknown): SkillProblem {
  if (error instanceof FileFault) return { path, reason: error.message };
  const cause = errorCode(error) ?? errorMessage(error);
  return { path, reason: `it cannot be read (${cause}). Check its permissions, and where any link leads.` };
}
