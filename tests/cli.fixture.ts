import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { builtCommand, eventually, type Yard } from "@switchyard/testkit";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "..");
export const PROGRAM = builtCommand();

/** A command whose input stays open, and whose output can be watched while it runs. */
export function launch(yard: Yard, ...args: string[]) {
  const child = spawn(process.execPath, [PROGRAM, ...args], { cwd: yard.home, env: yard.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  child.stdin.on("error", () => {});
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  return {
    child,
    ended: once(child, "close").then(([code]) => ({ code: code as number | null, ...output })),
    shows: (text: string) => eventually(`"${text}"`, () => (output.stdout + output.stderr).includes(text)),
  };
}
