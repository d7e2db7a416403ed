import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import type { Yard } from "@switchyard/testkit";
import { useTool } from "./scripts.ts";

export const exec = (yard: Yard, command: string, args = {}, userId = 1) =>
  useTool(yard, userId, "exec", { command, ...args });

export const idIn = (result: string) => /sessionId (\w+)/.exec(result)![1]!;

export const commandRuns = async (yard: Yard) =>
  (await yard.call("runs.list", {})).filter((run) => run.kind === "command");

/** A long command that can be told from any other in the list of processes, even from outside a sandbox. */
export const sleeper = () => `sleep 120.${randomInt(1e9)}`;

export const isRunning = (command: string) =>
  execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" }).includes(command);
