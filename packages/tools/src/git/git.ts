// git as the gateway runs it. Agents can write a repository's hooks and settings, so nothing that those name is
// started, and where there is a sandbox git runs in it as well.
import { ToolError } from "@switchyard/agent";
import type { SandboxSettings } from "@switchyard/protocol";
import { childEnvironment } from "../processes/environment.ts";
import { spawnGroup } from "../processes/group.ts";
import { pathWithout } from "../shell/folders.ts";
import { sandboxed } from "../shell/sandbox.ts";
import { type Checkout, GIT_AUTHOR } from "./layout.ts";

const TIME_LIMIT_MS = 10 * 60_000;
const MAX_OUTPUT_CHARS = 64 * 1024 * 1024;
const MAX_ERROR_CHARS = 2000;
const NOT_FOUND = 127;
const PROGRAM_KEYS = String.raw`^(filter\.|merge\..*\.driver$)`;

type Setting = readonly [key: string, value: string];

const NEUTRAL_SETTINGS: readonly Setting[] = [
  ["core.hooksPath", "/dev/null"],
  ["core.fsmonitor", ""],
  ["submodule.recurse", "false"],
];
const NEUTRAL_VARIABLES = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  // A partial clone would fetch, through a program that the settings name.
  GIT_ALLOW_PROTOCOL: "",
  GIT_NO_REPLACE_OBJECTS: "1",
  LC_ALL: "C",
};

export interface GitHost {
  /** A real path. No program is looked up in it. */
  workspace: string;
  /** Absent where there is no sandbox. */
  bubblewrap: string | undefined;
  signal: AbortSignal;
  /** The name on the commits that it makes. */
  author?: string;
}

export class Git {
  readonly #host: GitHost;
  readonly #checkout: Checkout;
  readonly #binds: SandboxSettings["binds"];
  #disabledFilters: Promise<Setting[]> | undefined;

  /** In the sandbox, `binds` is all that git sees. */
  constructor(host: GitHost, checkout: Checkout, binds: SandboxSettings["binds"]) {
    this.#host = host;
    this.#checkout = checkout;
    this.#binds = binds;
  }

  /** Gives the output. Throws a `ToolError` with git's own words. */
  async run(...args: string[]): Promise<string> {
    return (await this.#withoutFilters(args, [0])).trimEnd();
  }

  /** For a question to which exit code 1 means that there is no answer. */
  async ask(...args: string[]): Promise<string | undefined> {
    return (await this.#withoutFilters(args, [0, 1])).trimEnd() || undefined;
  }

  commitAt(reference: string): Promise<string | undefined> {
    return this.ask("rev-parse", "--quiet", "--verify", "--end-of-options", `${reference}^{commit}`);
  }

  /** Gives only the start of a long output. */
  startOf(maxChars: number, ...args: string[]): Promise<string> {
    return this.#withoutFilters(args, [0], maxChars);
  }

  async #withoutFilters(args: string[], goodCodes: number[], maxChars?: number): Promise<string> {
    this.#disabledFilters ??= this.#findFilters();
    return this.#start(args, await this.#disabledFilters, goodCodes, maxChars);
  }

  /** No setting turns all filters off, and whatever touches the index can start one. */
  async #findFilters(): Promise<Setting[]> {
    const keys = await this.#start(["config", "--null", "--name-only", "--get-regexp", PROGRAM_KEYS], [], [0, 1]);
    // A name that is not UTF-8 cannot be passed back to git.
    if (keys.includes("\uFFFD"))
      throw new ToolError("A git filter has an unreadable name. Remove it from .git/config.");
    // A merge driver that fails leaves a conflict, where an empty one would silently keep one side.
    return keys.split("\0").flatMap((key): Setting[] => (key ? [[key, key.startsWith("merge.") ? "false" : ""]] : []));
  }

  async #start(args: string[], settings: Setting[], goodCodes: number[], maxChars?: number): Promise<string> {
    const { workspace, bubblewrap, author } = this.#host;
    const { gitDir, folder } = this.#checkout;
    const signal = AbortSignal.any([this.#host.signal, AbortSignal.timeout(TIME_LIMIT_MS)]);
    signal.throwIfAborted();
    const names = { ...GIT_AUTHOR, ...(author && { GIT_AUTHOR_NAME: author }) };
    const env = { ...names, ...NEUTRAL_VARIABLES, ...asVariables([...NEUTRAL_SETTINGS, ...settings]) };
    const git = { command: "git", args: ["-C", folder, `--git-dir=${gitDir}`, `--work-tree=${folder}`, ...args], env };
    const group = spawnGroup(
      bubblewrap
        ? sandboxed(bubblewrap, git, { network: false, binds: this.#binds, hidden: [], untrustedEnv: {} })
        : { ...git, env: childEnvironment({ ...env, PATH: pathWithout(workspace, process.env.PATH) }) },
    );

    let [output, errors] = ["", ""];
    group.stdin.end();
    group.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (output.length < (maxChars ?? MAX_OUTPUT_CHARS)) output += text;
    });
    group.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-MAX_ERROR_CHARS);
    });
    const stop = (): void => void group.end();
    signal.addEventListener("abort", stop);
    const { code } = await group.exited;
    signal.removeEventListener("abort", stop);
    this.#host.signal.throwIfAborted();

    if (code === NOT_FOUND || errors.startsWith("bwrap: execvp git")) {
      throw new ToolError("git is not installed. Install it (apt install git).");
    }
    if (signal.aborted) throw new ToolError(`git ${args[0]} took more than ${TIME_LIMIT_MS / 60_000} minutes.`);
    if (output.length >= MAX_OUTPUT_CHARS) throw new ToolError(`git ${args[0]} gave too much output.`);
    if (code !== null && goodCodes.includes(code) && !errors.startsWith("bwrap:")) return output;
    throw new ToolError(`git ${args[0]} failed: ${errors.trim() || `exit code ${code}`}`);
  }
}

/** These outrank every file of settings, and unlike `-c` they take any key. */
function asVariables(settings: readonly Setting[]): Record<string, string> {
  const pairs = settings.flatMap(([key, value], index): Setting[] => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(pairs) };
}
