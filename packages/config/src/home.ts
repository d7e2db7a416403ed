// The folder that holds all state, and the names of the files in it.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { createPrivateFile, replacePrivateFile } from "./files.ts";
import type { Env } from "./read/variables.ts";

export interface HomePaths {
  config: string;
  env: string;
  /** The JSON Schema that editors check the configuration against. */
  schema: string;
  /** The last configuration that had no errors. */
  lastGood: string;
  /** What the last full check of a large configuration found. */
  checked: string;
  /** The folder of the versions that have served. */
  history: string;
  /** The folder of the skills that all agents share. */
  skills: string;
  /** The folder of the specialists that all agents share. */
  specialists: string;
  /** The folder of the workflow files. */
  workflows: string;
  store: string;
  token: string;
  lock: string;
  /** Where the running gateway can be reached. */
  address: string;
}

export function resolveHome(env: Env): string {
  return resolvePath(env.SWITCHYARD_HOME?.trim() || "~/.switchyard", ".", env);
}

/** An absolute path for one that starts with `~` or is relative to `base`. */
export function resolvePath(path: string, base: string, env: Env): string {
  return /^~($|[/\\])/.test(path) ? resolve(env.HOME || homedir(), path.slice(2)) : resolve(base, path);
}

export function homePaths(home: string): HomePaths {
  return {
    config: join(home, "switchyard.yaml"),
    env: join(home, ".env"),
    schema: join(home, "switchyard.schema.json"),
    lastGood: join(home, "switchyard.last-good.json"),
    checked: join(home, "switchyard.checked"),
    history: join(home, "config-history"),
    skills: join(home, "skills"),
    specialists: join(home, "specialists"),
    workflows: join(home, "workflows"),
    store: join(home, "switchyard.db"),
    token: join(home, "gateway.token"),
    lock: join(home, "gateway.lock"),
    address: join(home, "gateway.json"),
  };
}

export function createPrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** The token that serves when the configuration names none. It is generated once. */
export function ensureToken(home: string): string {
  const file = homePaths(home).token;
  if (!existsSync(file)) {
    createPrivateFolder(home);
    createPrivateFile(file, newToken());
  }
  // An emptied file must not become a token that anyone can guess.
  if (!readToken(file)) replacePrivateFile(file, newToken());
  return readToken(file);
}

function newToken(): string {
  return `${randomBytes(32).toString("hex")}\n`;
}

function readToken(file: string): string {
  return readFileSync(file, "utf8").trim();
}
