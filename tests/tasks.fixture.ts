// Real repositories, and a parent that delegates what it is told to.
import { execFileSync, spawnSync } from "node:child_process";
import { eventually, type ModelScript, type ScriptedReply, type SeenRequest, type Yard } from "@switchyard/testkit";
import { put } from "./home.fixture.ts";
import { call, said, taskOf } from "./scripts.ts";

export const hasSandbox =
  spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]).status === 0;

export const git = (folder: string, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd: folder,
    encoding: "utf8",
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" },
  }).trim();

export function commit(folder: string, files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) put(folder, path, content);
  git(folder, "-c", "init.defaultBranch=main", "init", "--quiet");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "-m", "Add files");
}

export const goalOf = (request: SeenRequest) => taskOf(request)?.split("\n")[0];

export const sh = (command: string) => call("exec", { command, yieldMs: 60_000 });

export type Step = ScriptedReply | string | (() => ScriptedReply | string | Promise<never>);

/** Each child takes the steps under its goal, then answers with all its tool results. */
export const childrenDo =
  (steps: Record<string, Step[]>): ModelScript =>
  (request) => {
    const goal = goalOf(request);
    if (!goal)
      return request.lastToolResult === undefined ? call("delegate_task", JSON.parse(said(request))) : "reported";
    const step = steps[goal]![request.toolResults.length] ?? request.toolResults.join("\n");
    return typeof step === "function" ? step() : step;
  };

/** Says the line to a parent that delegates, and gives the result of its call. */
export async function delegationOutput(yard: Yard, line: string) {
  const before = yard.user(1).received().length;
  yard.user(1).says(line);
  await eventually("the parent's answer", () => yard.user(1).received().slice(before).includes("reported"), 60_000);
  return yard.model.requests.findLast((request) => !taskOf(request))!.lastToolResult!;
}

/** Gives the results that the parent gets. */
export async function delegate(yard: Yard, args: object): Promise<Record<string, string>[]> {
  return JSON.parse(await delegationOutput(yard, JSON.stringify(args))).results;
}
