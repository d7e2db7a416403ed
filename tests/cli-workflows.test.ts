import { join } from "node:path";
import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { launch } from "./cli.fixture.ts";
import { put, withAgents } from "./home.fixture.ts";
import { taskOf } from "./scripts.ts";

const ESSAY = `name: essay
description: Research, then write
inputs: { topic: { type: string } }
steps:
  - { id: research, prompt: "Research \${{ inputs.topic }}", agent: main }
  - { id: review, needs: research, approval: "Write this up?" }
  - { id: write, needs: review, agent: writer, prompt: "Write from \${{ steps.research.output }}" }
`;

test("a file is checked, run with its progress shown, looked into and taken up again", async () => {
  await using yard = await startYard({
    config: withAgents({ writer: {} }),
    script: (request) => ({
      text: `<${taskOf(request)!.match(/(Research|Write from) .*/)![0]}>`,
      usage: { input: 4, output: 1 },
    }),
  });
  put(yard.home, "elsewhere/essay.yaml", Buffer.from(`\uFEFF${ESSAY.replaceAll("\n", "\r\n")}`, "utf16le"));
  put(yard.home, "workflows/broken.yaml", ESSAY.replace("essay", "broken").replace("writer", "wirter"));
  const file = join(yard.home, "elsewhere/essay.yaml");
  const fault = 'broken.yaml:7: error: steps[2].agent: There is no agent "wirter".\n  Did you mean "writer"?';
  expect(
    await Promise.all([
      yard.cli("workflow", "check"),
      yard.cli("workflow", "run", "broken", "--input", "topic=x"),
      yard.cli("workflow", "run", file),
      yard.cli("workflow", "run", "./absent.yaml"),
    ]),
  ).toMatchObject([
    { code: 1, stdout: expect.stringContaining(fault) },
    { code: 2, stderr: expect.stringContaining(fault) },
    { code: 2, stderr: expect.stringContaining('The input "topic" is missing') },
    { code: 2, stderr: expect.stringContaining("no such file") },
  ]);
  expect(yard.model.requests).toEqual([]);

  const shipped = (await yard.call("workflows.files", {})).find(({ isBuiltIn }) => isBuiltIn)!;
  put(yard.home, "workflows/mine.yml", ESSAY.replace("essay", shipped.name));
  expect((await yard.call("workflows.files", {})).filter(({ name }) => name === shipped.name)).toMatchObject([
    { isBuiltIn: false, description: "Research, then write", problems: [] },
  ]);

  const waiting = launch(yard, "workflow", "run", file, "--input", "topic=a=b", "--wait");
  await waiting.shows("review: waiting for a person");
  await waiting.shows("Write this up?");
  await yard.call("approvals.approve", { id: 1 });
  expect(await waiting.ended).toMatchObject({
    code: 0,
    stdout: "<Write from <Research a=b>>\n",
    stderr: expect.stringContaining("write: succeeded"),
  });

  const [{ id }] = await yard.call("workflows.list", {});
  const [shown, step, listed] = await Promise.all([
    yard.cli("workflow", "show", id.slice(-6)),
    yard.cli("workflow", "show", id, "write"),
    yard.cli("workflow", "list"),
  ]);
  expect(shown.stdout).toMatch(/succeeded, 10 tokens[^]*research +succeeded +main +1 /);
  expect(step.stdout).toContain("Input:\nWrite from <Research a=b>");
  expect(listed.stdout).toMatch(/essay +succeeded +3\/3/);

  const replacing = launch(yard, "workflow", "replace", id, "research", "my notes", "--wait");
  await replacing.shows("Write this up?");
  await yard.call("approvals.deny", { id: 2, reason: "too thin" });
  expect(await replacing.ended).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("too thin") });

  const [second] = await yard.call("workflows.list", {});
  const { units } = await yard.call("workflows.get", { id: second.id });
  expect(units[0]).toMatchObject({ output: "my notes", attempts: [{ status: "succeeded", tokens: 5 }] });
  await expect(yard.call("runs.retry", { id: second.id })).rejects.toThrow(
    `workflow rerun ${second.id.slice(-6)} STEP`,
  );
  await expect(yard.call("runs.retry", { id: units[1]!.attempts.at(-1)!.runId })).rejects.toThrow(/rerun \w+ review/);

  const again = launch(yard, "workflow", "rerun", second.id, "review", "--wait");
  await again.shows("Write this up?");
  await yard.call("approvals.approve", { id: 3 });
  expect(await again.ended).toMatchObject({ code: 0, stdout: "<Write from my notes>\n" });
});

test("an event reaches only those that wait for it, and only --undo undoes", async () => {
  await using yard = await startYard({ script: () => "done" });
  const text = `name: gate
inputs: { build: }
steps:
  - { id: make, agent: main, prompt: Make it, undo: { agent: main, prompt: Unmake it } }
  - { id: pass, needs: make, wait: { event: "passed-\${{ inputs.build }}" } }
`;
  const ids: string[] = [];
  for (const build of [1, 2, 3]) ids.push((await yard.call("workflows.run", { text, inputs: { build } })).id);
  const get = (index: number) => yard.call("workflows.get", { id: ids[index]! });
  const settled = (index: number) => eventually("its end", async () => (await get(index)).endedAt !== null);
  for (const index of [0, 1, 2]) await eventually("its wait", async () => (await get(index)).stepsDone === 1);

  expect(
    await Promise.all([
      yard.cli("workflow", "signal", "passed-1", '{"tests": 3}'),
      yard.cli("workflow", "signal", "passed-9"),
      yard.cli("workflow", "cancel", ids[1]!),
      yard.cli("workflow", "cancel", ids[2]!, "--undo"),
    ]),
  ).toMatchObject([{ code: 0, stdout: `The event went to ${ids[0]}.\n` }, { code: 1 }, { code: 0 }, { code: 0 }]);
  for (const index of [0, 1, 2]) await settled(index);
  expect(await Promise.all([0, 1, 2].map(get))).toMatchObject([
    { status: "succeeded", output: { tests: 3 } },
    { status: "cancelled" },
    { status: "failed" },
  ]);
  expect(yard.model.requests.filter((request) => taskOf(request)?.includes("Unmake it"))).toHaveLength(1);
});
