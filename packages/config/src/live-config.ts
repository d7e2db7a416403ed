// The configuration of a running gateway. A save with errors changes nothing but the status.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type ConfigStatus, type Diagnostic, errorMessage } from "@switchyard/protocol";
import type { Config } from "./config.ts";
import { ConfigError } from "./diagnostics.ts";
import { type FileContent, type ReadFile, readTextFile } from "./files.ts";
import { homePaths } from "./home.ts";
import { openLastGood, saveLastGood } from "./last-good.ts";
import { type LoadResult, loadConfig } from "./load.ts";
import { loadForCopy, loadFromCopy } from "./quick-load.ts";
import type { Env } from "./read/variables.ts";
import { PROXY_VARIABLES } from "./resolve/config.ts";
import { refreshSchemaFile } from "./schema-file.ts";
import { type Watch, watchFiles } from "./watch.ts";

/** A save is often several writes, so the files are read once they have been quiet this long. */
const QUIET_MS = 150;
/** Writes that never pause postpone the reading no longer than this. */
const MAX_WAIT_MS = 1000;
/** Watching more files than this takes long enough to hold up a start, so it begins when that is over. */
const MANY_FILES = 200;

export interface ConfigChange {
  previous: Config;
  /** The same object as `previous` when the save was refused. */
  current: Config;
  applied: boolean;
}

interface Origin {
  home: string;
  env: Env;
}

interface Attempt extends LoadResult {
  /** Every file that the load looked for, as it found it. */
  files: ReadonlyMap<string, FileContent>;
  keepCopy?: () => void;
}

export class LiveConfig {
  readonly #origin: Origin;
  readonly #atStart: Pick<Config, "gateway" | "proxy" | "store">;
  readonly #listeners: ((change: ConfigChange) => void)[] = [];
  #current: Config;
  #attempt: Attempt;
  #watch: Watch | undefined;
  #watchFault: Diagnostic | undefined;
  #pending: { timer: NodeJS.Timeout; since: number } | undefined;

  /** Throws a `ConfigError` when neither the file nor its last good version can serve. */
  static open(origin: Origin): LiveConfig {
    return LiveConfig.read(origin).open();
  }

  /** Like `open`, but nothing is written until the result is opened, so a start may yet be refused without a trace. */
  static read({ home, env }: Origin): { config: Config; open: () => LiveConfig } {
    const origin = { home: resolve(home), env };
    const attempt = attemptLoad(origin);
    const config = attempt.config ?? loadLastGood(origin);
    if (!config) throw new ConfigError(attempt.diagnostics);
    const open = (): LiveConfig => {
      attempt.diagnostics.push(...keepCopies(origin.home, attempt), ...refreshSchema(origin.home));
      return new LiveConfig(origin, config, attempt);
    };
    return { config, open };
  }

  private constructor(origin: Origin, config: Config, attempt: Attempt) {
    this.#origin = origin;
    this.#atStart = { gateway: config.gateway, proxy: config.proxy, store: config.store };
    this.#current = config;
    this.#attempt = attempt;
    this.#scheduleCheck(attempt.files.size > MANY_FILES ? MAX_WAIT_MS : QUIET_MS);
  }

  /** Never altered: a save replaces it, so a turn that holds one finishes under the same settings. */
  get current(): Config {
    return this.#current;
  }

  /** The file as it was saved. Undefined while the last good version serves in its place. */
  get servingText(): string | undefined {
    const content = this.#attempt.files.get(homePaths(this.#origin.home).config);
    return this.#attempt.config && content?.kind === "text" ? content.text : undefined;
  }

  status(): ConfigStatus {
    const { config, diagnostics } = this.#attempt;
    return {
      file: homePaths(this.#origin.home).config,
      serving: config ? "file" : "last-good",
      diagnostics: this.#watchFault ? [...diagnostics, this.#watchFault] : diagnostics,
      needsRestart: this.#needsRestart(),
    };
  }

  /** Calls the listener after each save that was applied or refused. */
  watch(listener: (change: ConfigChange) => void): void {
    this.#listeners.push(listener);
  }

  close(): void {
    clearTimeout(this.#pending?.timer);
    this.#watch?.close();
  }

  #needsRestart(): string[] {
    const { gateway, proxy, store } = this.#current;
    const keys = gateway.port === this.#atStart.gateway.port ? [] : ["gateway.port"];
    if (gateway.host !== this.#atStart.gateway.host) keys.push("gateway.bind");
    if (!isDeepStrictEqual(store, this.#atStart.store)) keys.push("store");
    for (const kind of ["http", "https", "noProxy"] as const) {
      if (proxy[kind] !== this.#atStart.proxy[kind]) keys.push(PROXY_VARIABLES[kind]);
    }
    return keys;
  }

  #scheduleCheck(delayMs = QUIET_MS): void {
    if (!this.#pending) {
      this.#pending = { timer: setTimeout(() => this.#check(), delayMs).unref(), since: performance.now() };
    } else if (performance.now() - this.#pending.since < MAX_WAIT_MS) {
      this.#pending.timer.refresh();
    }
  }

  /** Watching begins before the files are compared, so that no change can fall between the two. */
  #check(): void {
    this.#pending = undefined;
    this.#renewWatch();
    this.reload();
  }

  /** Takes up any change to the files now, and has called the listeners when it returns. */
  reload(): void {
    const isUnchanged = [...this.#attempt.files].every(([file, content]) =>
      isDeepStrictEqual(readTextFile(file), content),
    );
    if (isUnchanged) return;

    const previous = this.#current;
    this.#attempt = attemptLoad(this.#origin);
    this.#attempt.diagnostics.push(...keepCopies(this.#origin.home, this.#attempt));
    this.#current = this.#attempt.config ?? previous;
    if (!this.#attempt.config) this.#attempt.diagnostics.push(...checkNextStart(this.#origin));
    // This load may have read files that are not watched yet.
    this.#scheduleCheck();
    const change = { previous, current: this.#current, applied: this.#attempt.config !== undefined };
    for (const listener of this.#listeners) listener(change);
  }

  #renewWatch(): void {
    this.#watch?.close();
    this.#watchFault = undefined;
    this.#watch = watchFiles(
      this.#attempt.files.keys(),
      () => this.#scheduleCheck(),
      (error) => {
        const message = `Saves may go unnoticed, because a file cannot be watched: ${errorMessage(error)}.`;
        const remedy = "Restart after each change, or raise the system's limit on watched files.";
        this.#watchFault = warning(homePaths(this.#origin.home).config, message, remedy);
      },
    );
  }
}

function attemptLoad(origin: Origin): Attempt {
  const files = new Map<string, FileContent>();
  const read: ReadFile = (file) => {
    const content = files.get(file) ?? readTextFile(file);
    files.set(file, content);
    return content;
  };
  const quick = loadFromCopy(origin, read);
  // A stale copy may name files that the configuration no longer does.
  if (!quick) files.clear();
  return { ...(quick ?? loadForCopy(origin, read)), files };
}

/** Only of files that are good. */
function keepCopies(home: string, attempt: Attempt): Diagnostic[] {
  const { config, files, keepCopy } = attempt;
  // It holds the whole parsed file, and the attempt lives as long as the gateway.
  attempt.keepCopy = undefined;
  // A load from the checked copy has found both copies in order.
  if (!config || !keepCopy) return [];
  try {
    saveLastGood(home, files);
    keepCopy();
    return [];
  } catch (error) {
    const message = `The copy of the last good configuration cannot be written: ${errorMessage(error)}.`;
    return [warning(homePaths(home).lastGood, message, "Check the home's space and permissions.")];
  }
}

function refreshSchema(home: string): Diagnostic[] {
  const file = homePaths(home).schema;
  try {
    refreshSchemaFile(file);
    return [];
  } catch (error) {
    const message = `The schema for editors cannot be brought up to date: ${errorMessage(error)}.`;
    return [warning(file, message, "Check the home's space and permissions.")];
  }
}

function loadLastGood(origin: Origin): Config | undefined {
  const read = openLastGood(origin.home);
  return read && loadConfig(origin, read).config;
}

/** The last good copy holds no variable's value, so it fails too once one that it uses is gone. */
function checkNextStart(origin: Origin): Diagnostic[] {
  if (loadLastGood(origin)) return [];
  const message = "The gateway will not start again as things are: the last good version cannot be loaded either.";
  const remedy = "Mend the errors before it stops. Until then it keeps the settings and variables that it has.";
  return [warning(homePaths(origin.home).config, message, remedy)];
}

function warning(file: string, message: string, remedy: string): Diagnostic {
  return { severity: "warning", file, line: 1, key: "", message, remedy };
}
