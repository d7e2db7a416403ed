// The engine from end to end: kinds of step, limits, checks and versions.
import { eventually, gate, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put, withAgents } from "./home.fixture.ts";
import { never, said } from "./scripts.ts";
import { goalOf } from "./tasks.fixture.ts";
import { workCounts } from "./workflow-crash.fixture.ts";
import { mark, sh, unitOf, workflowsOn } from "./workflows.fixture.ts";

test("every kind of step, with conditions and routing, under the version that it began with", async () => {
  await using yard = await startYard({
    config: withAgents({ poet: {} }),
    script: (request) =>
      goalOf(request)?.startsWith("Choose") ? '{"agent": "poet", "reason": "it rhymes"}' : `${request.model} wrote`,
  });
  const flows = workflowsOn(yard);
  const inner = (word: string) => JSON.stringify({ name: "inner", steps: [{ id: "say", ...sh(`echo ${word}`) }] });
  put(yard.home, "workflows/inner.yaml", inner("old"));
  const awkward = "'; echo ran $(echo ran) ${{ run.id }}";
  const id = await flows.start([
    { id: "event", wait: { event: "go" } },
    { id: "echo", needs: ["event"], ...sh('printf %s "${{ steps.event.output }}"') },
    { id: "gate", needs: ["echo"], approval: "Go on?" },
    { id: "time", needs: ["gate"], wait: { seconds: 0.01 } },
    { id: "inner", needs: ["time"], workflow: "inner" },
    { id: "agent", needs: ["inner"], if: 'steps.inner.output == "old"', prompt: "Write" },
    { id: "not", needs: ["inner"], if: 'steps.inner.output == "new"', ...mark("not") },
    { id: "nor", needs: ["not"], ...mark("nor") },
    { id: "all", needs: ["echo", "agent"], merge: { from: ["echo", "agent"], by: "union" } },
  ]);
  put(yard.home, "workflows/inner.yaml", inner("new"));
  await yard.call("workflows.signal", { id, event: "go", payload: awkward });
  await yard.call("approvals.approve", { id: (await flows.request()).id });

  const flow = await flows.ended(id);
  expect(flow).toMatchObject({ error: null, output: [awkward, "poet wrote"] });
  expect(unitOf(flow, "agent").route).toBe("a model chose it: it rhymes");
  expect([unitOf(flow, "nor").status, flows.effects()]).toEqual(["skipped", ""]);
  const [entry] = await yard.call("audit.list", { action: "workflows.end" });
  expect(entry!.detail).toBe(`trial (${id}) succeeded`);
});

test("a list is bounded, its failed items retry alone, and a resource goes by priority", async () => {
  const hold = gate();
  await using yard = await startYard({ script: (request) => hold.opened.then(() => goalOf(request)!) });
  const flows = workflowsOn(yard);
  const list = { id: "each", forEach: "[1, 2, 3, 4]", parallel: 2, prompt: "n${{ item }}" };
  const id = await flows.start([list]);
  await eventually("two items to be asked", () => yard.model.requests.length === 2);
  const { units } = await yard.call("workflows.get", { id });
  expect(units.slice(1).map(({ status }) => status)).toEqual(["running", "running", "pending", "pending"]);
  hold.open();
  expect((await flows.ended(id)).output).toEqual(["n1", "n2", "n3", "n4"]);
  expect((await flows.run([{ ...list, maxItems: 3 }])).error).toContain("has 4 items, and maxItems is 3");

  const picky = sh("echo ${{ item }}@${{ step.key }} >> effects.log; [ ${{ item }} != b ] || [ -e mended ]");
  const failed = await flows.run([{ id: "each", forEach: '["a", "b", "c"]', parallel: 1, ...picky }]);
  expect(flows.effects()).toBe(`a@${failed.id}:each[0]:0 b@${failed.id}:each[1]:0`);
  put(yard.workspace(), "mended", "");
  const second = await yard.call("workflows.rerun", { id: failed.id, step: "each" });
  expect((await flows.ended(second.id)).status).toBe("succeeded");
  expect(flows.effects()).toBe(`b@${failed.id}:each[1]:0 c@${failed.id}:each[2]:0`);

  const steps = [
    { id: "pay", ...mark("pay") },
    { id: "build", needs: ["pay"], ...mark("build"), undo: mark("unbuild") },
    { id: "ship", needs: ["build"], ...sh("echo ${{ step.key }} >> effects.log; [ -e shippable ]") },
  ];
  put(yard.home, "workflows/order.yaml", JSON.stringify({ name: "order", steps }));
  const caller = await flows.run([{ id: "order", workflow: "order" }]);
  const [, key] = /^pay build (\S+) unbuild$/.exec(flows.effects())!;
  put(yard.workspace(), "shippable", "");
  const mended = await flows.ended((await yard.call("workflows.rerun", { id: caller.id, step: "order" })).id);
  expect([mended.status, flows.effects()]).toEqual(["succeeded", `build ${key}`]);
  await flows.ended((await yard.call("workflows.rerun", { id: mended.id, step: "order" })).id);
  expect(flows.effects().split(" ")).toEqual(["pay", "build", expect.not.stringContaining(key!)]);

  const turns = await flows.start([
    { id: "first", priority: 9, wait: { seconds: 0 } },
    { id: "high", needs: ["first"], priority: 9, resource: "db", ...mark("high") },
    { id: "holder", priority: 5, resource: "db", wait: { event: "free" } },
    { id: "low", resource: "db", ...mark("low") },
  ]);
  await flows.until(turns, "high to be ready", (flow) => unitOf(flow, "first").status === "succeeded");
  await yard.call("workflows.signal", { id: turns, event: "free" });
  await flows.ended(turns);
  expect(flows.effects()).toBe("high low");
});

test("timeouts, retries, budgets, a pause and a cancelled step", async () => {
  await using yard = await startYard({
    config: withAgents({ main: { budget: { project: { steps: 1 } } } }),
    script: (request) => (goalOf(request) === "Hang" ? never : "done"),
  });
  const flows = workflowsOn(yard);
  const limited = await flows.run(
    [
      { id: "command", ...sh("sleep 60"), timeoutSeconds: 0.1 },
      { id: "event", wait: { event: "never" }, timeoutSeconds: 0.01 },
      { id: "agent", prompt: "Hang", timeoutSeconds: 1, retries: 0 },
      { id: "flaky", ...sh("[ -e tried ] || { touch tried; exit 3; }"), retries: 1 },
    ].map((step) => ({ ...step, continueOnError: true })),
  );
  expect(limited.units.map(({ failure }) => failure)).toEqual(["timeout", "timeout", "timeout", undefined]);
  expect(unitOf(limited, "flaky").attempts[1]!.why).toContain("exited with code 3");
  const poor = await flows.run([{ id: "poor", prompt: "Work", budget: { steps: 0 } }]);
  expect([poor.units[0]!.failure, workCounts(poor)]).toEqual(["budget_exceeded", { poor: 1 }]);

  const costly = await flows.start([
    { id: "one", prompt: "Work" },
    { id: "two", needs: ["one"], prompt: "Work" },
  ]);
  const more = await flows.request();
  expect(more.text).toContain("budget");
  await yard.call("approvals.approve", { id: more.id });
  expect((await flows.ended(costly)).status).toBe("succeeded");

  const id = await flows.start([
    { id: "hold", wait: { event: "go" } },
    { id: "act", needs: ["hold"], ...mark("act"), undo: mark("unact") },
    { id: "stay", needs: ["act"], wait: { event: "never" }, retries: 3 },
  ]);
  await flows.reached(id, "hold");
  expect(unitOf(await yard.call("workflows.get", { id }), "hold").waitsForEvent).toBe("go");
  await yard.call("runs.pause", { id });
  await yard.call("workflows.signal", { id, event: "go" });
  await eventually("the pause", async () => (await yard.call("runs.get", { id })).run.waitsFor === "resume");
  expect(flows.effects()).toBe("");
  await yard.call("runs.resume", { id });
  await yard.call("runs.cancel", { id: unitOf(await flows.reached(id, "stay"), "stay").runId! });
  expect((await flows.ended(id)).error).toContain("its run was cancelled");
  expect(flows.effects()).toBe("act unact");

  await yard.call("gateway.pause", {});
  const held = await flows.start([{ id: "deploy", ...mark("deploy") }]);
  const dropped = await flows.start([{ id: "deploy", ...mark("dropped"), undo: mark("undropped") }]);
  for (const each of [held, dropped])
    await flows.until(each, "the step to be held", ({ units }) => units[0]!.attempts[0]?.waitsFor === "resume");
  await yard.call("workflows.abort", { id: dropped });
  await flows.ended(dropped);
  expect(flows.effects()).toBe("");
  await yard.call("gateway.resume", {});
  expect([(await flows.ended(held)).status, flows.effects()]).toEqual(["succeeded", "deploy"]);

  const long = await flows.run([{ id: "long", ...sh("cat; printf %0100000d 0") }]);
  expect(long.output).toBe("0".repeat(100_000));
  await flows.start([{ id: "endless", ...sh("printf %0300000d 0") }]);
  expect((await flows.request()).text).toContain("over 200000 characters");
});

test("each check returns bad output to its producer, three times and then to a person", async () => {
  const answers = ["no JSON", '{"n": 0}', '{"n": 1, "colour": "red"}', '{"n": 2}', '{"n": 3}', '{"n": 4}'];
  const told: string[] = [];
  await using yard = await startYard({
    config: withAgents({ maker: {} }),
    script(request) {
      if (request.model !== "maker") return JSON.stringify({ pass: request.text.includes('{"n":4}'), reason: "dull" });
      return answers[told.push(said(request)) - 1] ?? "no JSON";
    },
  });
  const flows = workflowsOn(yard);
  const steps = [
    { id: "facts", ...sh(`echo '{"colour": "blue"}'`), outputSchema: { type: "object" }, confirms: ["colour"] },
    {
      id: "make",
      needs: ["facts"],
      agent: "maker",
      prompt: "Make",
      outputSchema: { type: "object", required: ["n"] },
      rules: [{ check: "output.n > 0", message: "n is too small" }],
      verify: sh("[ ${{ output.n }} -gt 2 ] || { echo tests failed; exit 1; }"),
      critic: { prompt: "Is it lively?" },
    },
    { id: "use", needs: ["make"], ...mark("${{ steps.make.output.n }}") },
  ];
  const id = await flows.start(steps);
  const request = await flows.request();
  expect([request.text, told.length, flows.effects()]).toEqual([expect.stringContaining("tests failed"), 4, ""]);
  await yard.call("approvals.approve", { id: request.id });
  await flows.ended(id);
  const reasons = ["not JSON", "n is too small", "contradicts", "tests failed", "the critic says: dull"];
  expect(told.slice(1)).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
  expect(flows.effects()).toBe("4");

  const hopeless = await flows.start(steps);
  await yard.call("approvals.deny", { id: (await flows.request()).id });
  expect(unitOf(await flows.ended(hopeless), "make")).toMatchObject({ failure: "invalid_output", output: null });
  expect(flows.effects()).toBe("");
});

test("a replaced output reruns only what was built on it, and a tool that has acted is not repeated unasked", async () => {
  await using yard = await startYard({
    script: (request) => {
      if (said(request).includes("needs more")) return "fuller";
      return goalOf(request) === "Use thin" ? "NEEDS_FOLLOWUP source: more" : "thin";
    },
  });
  const flows = workflowsOn(yard);
  const first = await flows.run([
    { id: "names", ...sh(`echo '["a", "b"]'`), outputSchema: { type: "array" } },
    { id: "apart", ...mark("apart") },
    { id: "never", if: "false", ...mark("never") },
    { id: "either", needs: ["never"], if: "true", ...sh("true") },
    { id: "each", needs: ["names", "apart"], forEach: "steps.names.output", parallel: 1, ...mark("${{ item }}") },
  ]);
  expect(flows.effects()).toBe("apart a b");
  const replace = (output: unknown) => yard.call("workflows.replace", { id: first.id, step: "names", output });
  await expect(replace({})).rejects.toThrow("does not meet the schema");
  const second = await flows.ended((await replace(["c"])).id);
  expect([flows.effects(), second.output, workCounts(second).either]).toEqual(["c", [""], 1]);
  expect(unitOf(second, "names").versions.map(({ output }) => output)).toEqual([["a", "b"], ["c"]]);
  expect(unitOf(second, "each[1]").status).toBe("skipped");

  const id = await flows.start([
    { id: "source", prompt: "Find" },
    { id: "send", needs: ["source"], forEach: "[steps.source.output]", ...mark("${{ item }}") },
    { id: "use", needs: ["send"], prompt: "Use ${{ steps.source.output }}" },
  ]);
  const request = await flows.request();
  expect([request.text, flows.effects()]).toEqual([expect.stringContaining("built on has changed"), "thin"]);
  await yard.call("approvals.approve", { id: request.id });
  expect([(await flows.ended(id)).status, flows.effects()]).toEqual(["succeeded", "fuller"]);
});
