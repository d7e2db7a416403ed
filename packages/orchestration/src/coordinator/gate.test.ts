import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "@switchyard/config";
import { stepSchema } from "@switchyard/protocol";
import { loadSchemaChecker, operatorOrigin } from "@switchyard/runtime";
import { afterAll, expect, test } from "vitest";
import { freshUnit } from "../workflows/engine/pass.ts";
import { loadEvaluator } from "../workflows/expressions.ts";
import { type Blackboard, carry } from "./blackboard.ts";
import { type Facts, judge } from "./gate.ts";

const home = mkdtempSync(join(tmpdir(), "switchyard-gate-"));
afterAll(() => rmSync(home, { recursive: true }));
const list = [
  { id: "main", default: true, subagents: { allowAgents: ["writer"] } },
  { id: "writer", tools: { deny: ["exec"] } },
  { id: "banker" },
];
const tools = { toolsBySender: { "telegram:1": { deny: ["write"] } } };
writeFileSync(join(home, "switchyard.yaml"), JSON.stringify({ agents: { list }, tools }));
const loaded = loadConfig({ home, env: { HOME: home } });
if (!loaded.config) throw new Error(JSON.stringify(loaded.diagnostics));
const { config } = loaded;
const origin = operatorOrigin("goals");
const facts: Facts = {
  config,
  agent: config.agents.get("main")!,
  origin,
  evaluator: await loadEvaluator(),
  checkSchema: await loadSchemaChecker(),
  modelCallsLeft: 50,
  finishedAmong: () => [],
};

const think = { id: "a", prompt: "Think." };
const save = { id: "a", tool: "write", args: { path: "x", content: "y" } };
const each = { ...think, forEach: "[1, 2]" };
const judged = (step: object, view: object = {}, other: Partial<Facts> = {}) =>
  judge({ steps: [step], confidence: 0.9, risk: "low", ...view }, { ...facts, ...other });

test("a plan that only reads passes, and is held to reading", () => {
  const { verdict, checked } = judged({ ...think, agent: "Writer" });
  expect(verdict).toBe("passed");
  expect(checked?.definition.steps[0]?.allowed).toEqual(["read"]);
  expect(checked?.tools).toContain("read");
  expect(checked?.tools).not.toContain("write");
  expect(judged({ id: "a", tool: "read", args: { path: "x" } }).verdict).toBe("passed");
});

test.each([
  [{ ...think, needs: ["b"] }, 'There is no step "b"'],
  [{ ...think, agent: "banker" }, '"banker" may not be used'],
  [{ ...think, agent: "${{ inputs.goal }}" }, "may not be used"],
  [{ ...think, critic: { agent: "banker", prompt: "Judge." } }, '"banker" may not be used'],
  [{ ...save, as: "banker" }, '"banker" may not be used'],
  [{ ...think, agent: "writer", allowed: ["run"] }, "does not allow exec"],
  [{ id: "a", tool: "sessions_spawn", args: { task: "x" } }, "may not use sessions_spawn"],
  [{ id: "a", approval: "Fine?", approvers: [["telegram:5"]] }, 'may not set "approvers"'],
  [{ ...save, idempotent: true }, 'may not set "idempotent"'],
  [{ ...think, undo: { tool: "exec", args: { command: "true" } } }, 'may not set "undo"'],
  [{ ...think, verify: { tool: "exec", args: { command: "true" } } }, 'may not set "verify"'],
  [{ ...each, maxItems: 25, critic: { prompt: "Judge." } }, "needs 51 model calls, and the budget has 50 left"],
])("%j is refused", (step, reason) => {
  expect(judged(step)).toEqual({
    verdict: "refused",
    reasons: expect.arrayContaining([expect.stringContaining(reason)]),
  });
});

test("what is no plan, or too long to read, is refused", () => {
  expect(judge("I would begin by thinking.", facts).verdict).toBe("refused");
  expect(judged(think, { confidence: 90 }).verdict).toBe("refused");
  expect(judged(think, { steps: [] }).verdict).toBe("refused");
  expect(judged({ ...think, prompt: "x".repeat(20_000) }).reasons[0]).toContain("over 20000 characters");
});

test("the sender's rules count", () => {
  const from = { address: { ...origin.address, channel: "telegram" }, sender: { id: "1", name: "One" } };
  expect(judged(save, {}, { origin: from }).reasons).toEqual([expect.stringContaining("does not allow write")]);
});

test.each([
  [save, {}, "The step a calls write."],
  [{ id: "a", tool: "Bash", args: { command: "true" } }, {}, "The step a calls exec."],
  [{ ...think, allowed: ["run"] }, {}, "The step a may run commands."],
  [{ ...think, allowed: ["write"] }, {}, "The step a may write files."],
  [{ ...each, maxItems: 11 }, {}, "It has up to 11 steps, which is over 10."],
  [think, { risk: "high" }, "The planner calls it risky."],
  [think, { confidence: 0.5 }, "The planner's confidence is only 0.5."],
])("%j with %j waits for a person", (step, view, reason) => {
  expect(judged(step, view)).toMatchObject({ verdict: "review", reasons: [reason] });
});

test("a finished call costs nothing, needs no second review, and lends its tool to no other step", () => {
  const { verdict, checked } = judged(save, {}, { finishedAmong: () => ["a"], modelCallsLeft: 1 });
  expect(verdict).toBe("passed");
  expect(checked?.tools).not.toContain("write");
});

test("a step is carried over only if it, and all that it needs, is as it was", () => {
  const a = stepSchema.parse(think);
  const b = stepSchema.parse({ id: "b", needs: ["a"], prompt: "Write." });
  const done = (step: typeof a, version: number, builtOn = {}) => ({
    step,
    unit: { ...freshUnit(step.id, step.id), status: "succeeded" as const, version, builtOn },
    items: [],
  });
  const board: Blackboard = new Map(Object.entries({ a: done(a, 1), b: done(b, 1, { a: 1 }) }));
  expect(carry(board, [b, { ...a, description: "Reworded." }]).finished).toEqual(["a", "b"]);
  expect(carry(board, [a, { ...b, prompt: "Write more." }]).finished).toEqual(["a"]);
  expect(carry(board, [{ ...a, prompt: "Think more." }, b]).finished).toEqual([]);
  expect(carry(board.set("a", done(a, 2)), [a, b]).finished).toEqual(["a"]);
});
