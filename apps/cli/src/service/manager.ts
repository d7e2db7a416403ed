// What `service` needs of systemd and of launchd.
import { spawnSync } from "node:child_process";
import { errorCode } from "@switchyard/protocol";
import { CommandError } from "../exit.ts";
import type { Service } from "./definition.ts";

const PATIENCE_MS = 60_000;

export interface ServiceState {
  isRunning: boolean;
  /** In the manager's own words. */
  state: string;
  pid: number | null;
  lastExitStatus: number | null;
}

export interface Manager {
  file: string;
  /** The command that shows the gateway's log. */
  logCommand: string;
  render(service: Service): string;
  /** Has the file take effect at the next boot or login. */
  register(): void;
  /** Also replaces a process that runs from an earlier file. */
  restart(): void;
  /** Stops the service, then calls `removeFile`. */
  unregister(removeFile: () => void): void;
  state(): ServiceState;
  /** What is left for the operator to do. */
  advice(): string[];
}

export interface Scope {
  name: string;
  isSystem: boolean;
}

export function attempt(program: string, args: string[]): { ok: boolean; output: string } {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", timeout: PATIENCE_MS });
  if (error) return { ok: false, output: errorCode(error) === "ENOENT" ? "it is not on the PATH" : error.message };
  return { ok: status === 0, output: (status === 0 ? stdout : stderr || stdout || `status ${status}`).trim() };
}

export function demand(program: string, args: string[], remedy: string): string {
  const { ok, output } = attempt(program, args);
  if (ok) return output;
  throw new CommandError(`\`${program} ${args.join(" ")}\` failed: ${output}\n${remedy}`);
}

/** The number that the pattern captures. */
export function numberIn(text: string, pattern: RegExp): number | null {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? null : Number(digits);
}
