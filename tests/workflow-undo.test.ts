// Compensation, and calls that a crash cuts off.
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { mark, sh, undoable, unitOf, workflowsOn } from "./workflows.fixture.ts";

const FAIL = sh("[ -e mended ]");

test("undo goes backwards to a rollback point, asks a person when it fails, and survives a crash", async () => {
  await using yard = await startYard();
  const flows = workflowsOn(yard);
  const steps = [
    undoable("a"),
    { ...undoable("b", "a"), rollbackPoint: true },
    undoable("c", "b"),
    { ...undoable("d", "c"), undo: sh("[ -e allowed ] && echo und >> effects.log") },
    { id: "look", needs: ["d"], ...mark("look"), idempotent: true },
    undoable("e", "look"),
    { ...undoable("f", "e"), ...FAIL },
  ];
  const denied = await flows.start(steps);
  await yard.call("approvals.deny", { id: (await flows.request()).id });
  expect((await flows.ended(denied)).error).toContain("Undone: e. NOT undone: d, c, because the undo of d failed");
  expect(flows.effects()).toBe("a b c d look e une");

  const id = await flows.start(steps);
  const request = await flows.request();
  await yard.crash();
  await yard.start();
  put(yard.workspace(), "allowed", "");
  await yard.call("approvals.approve", { id: request.id });
  expect((await flows.ended(id)).error).toMatch(/Undone: e, d, c\.$/);
  expect(flows.effects()).toBe("a b c d look e une und unc");

  put(yard.workspace(), "mended", "");
  await flows.ended((await yard.call("workflows.rerun", { id, step: "f" })).id);
  expect(flows.effects()).toBe("c d look e");
});

test("what may have acted is undone: a called workflow, unchecked output, a command that timed out", async () => {
  await using yard = await startYard();
  const flows = workflowsOn(yard);
  const define = (name: string, steps: object[]) =>
    put(yard.home, `workflows/${name}.yaml`, JSON.stringify({ name, steps }));
  define("pair", [undoable("x"), undoable("y", "x")]);
  define("stuck", [undoable("z"), { id: "hold", needs: ["z"], wait: { event: "never" } }]);
  define("gated", [{ id: "gate", approval: "Go on?" }]);

  const id = await flows.start([
    { id: "pair", workflow: "pair" },
    { id: "stuck", needs: ["pair"], workflow: "stuck" },
  ]);
  await flows.reached(unitOf(await flows.reached(id, "stuck"), "stuck").runId!, "hold");
  await yard.call("runs.pause", { id });
  await yard.call("workflows.abort", { id });
  expect((await flows.ended(id)).error).toBe("the operator stopped it. Undone: pair.");
  expect(flows.effects()).toBe("x y z unz uny unx");

  const late = await flows.run([{ id: "stuck", workflow: "stuck", timeoutSeconds: 0.5 }]);
  expect(late.units[0]!.failure).toBe("timeout");
  expect(flows.effects()).toMatch(/^(z unz)?$/);

  const patient = await flows.start([{ id: "gated", workflow: "gated", timeoutSeconds: 2 }]);
  const gate = await flows.request();
  await sleep(2100);
  await yard.call("approvals.approve", { id: gate.id });
  expect((await flows.ended(patient)).error).toBeNull();

  const unchecked = await flows.start([
    { id: "slow", ...sh("sleep 60"), timeoutSeconds: 0.1, continueOnError: true, undo: mark("unslow") },
    { id: "make", needs: ["slow"], ...sh("echo box7"), verify: FAIL, undo: mark("un${{ output }}") },
  ]);
  await yard.call("approvals.deny", { id: (await flows.request()).id });
  await flows.ended(unchecked);
  expect(flows.effects()).toBe("unbox7 unslow");
});

test("a call that a crash cut off is repeated with its key if it is idempotent, and else waits for a person", async () => {
  await using yard = await startYard();
  const flows = workflowsOn(yard);
  const slow = sh("echo ${{ step.key }} >> effects.log; for i in $(seq 600); do [ -e go ] && break; sleep 0.1; done");
  const id = await flows.start([
    { id: "safe", ...slow, idempotent: true },
    { id: "risky", ...slow },
  ]);
  let begun = "";
  await eventually("both calls to begin", () => {
    begun += flows.effects();
    return begun.includes("safe") && begun.includes("risky");
  });
  await yard.crash();
  put(yard.workspace(), "go", "");
  await yard.start();

  const request = await flows.request();
  expect(request.text).toMatch(/The step risky .* whether it took effect is unknown/);
  await flows.until(id, "the repeat", (flow) => unitOf(flow, "safe").status === "succeeded");
  expect(flows.effects()).toBe(`${id}:safe:0`);
  await yard.call("approvals.approve", { id: request.id });
  expect([(await flows.ended(id)).status, flows.effects()]).toEqual(["succeeded", `${id}:risky:0`]);
});
