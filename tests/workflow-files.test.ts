// The ways to start a workflow besides the command line, and whose rights it then has.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put, reconfigure, withAgents } from "./home.fixture.ts";
import { replyTo } from "./people.fixture.ts";
import { isWake, useTool } from "./scripts.ts";

const gated = (name: string, word = "first") => `name: ${name}
inputs: { topic: }
steps:
  - { id: hold, wait: { event: "go-\${{ inputs.topic }}" } }
  - { id: after, needs: hold, workflow: echo, inputs: { text: "\${{ inputs.topic }} \${{ steps.hold.output }}" } }
output: "${word} \${{ steps.after.output }}"
`;
const echo = (word: string) =>
  `name: echo\ninputs: { text: }\nsteps: [{ id: a, wait: { seconds: 0 } }]\noutput: "${word} \${{ inputs.text }}"`;
const NOTE = "name: note\nsteps: [{ id: save, tool: write, args: { path: note.txt, content: hello } }]";

test("in a chat: who may start and see what, with whose rights, across /new and an edit", async () => {
  await using yard = await startYard({
    config(config, made) {
      withAgents({ main: { workflows: { allow: ["Open", "note"] } } })(config, made);
      config.commands = { ownerAllowFrom: ["telegram:9"] };
      config.tools = { toolsBySender: { "telegram:1": { deny: ["write"] } } };
    },
  });
  const files = { open: gated("open"), closed: gated("closed"), echo: echo("old"), note: NOTE };
  for (const [name, text] of Object.entries(files)) put(yard.home, `workflows/${name}.yaml`, text);

  expect(await replyTo(yard, "/workflow")).toBe("To start one: /workflow run <name>\nnote\nopen topic=<string>");
  expect(await replyTo(yard, "/workflow run closed x")).toContain('There is no workflow "closed"');
  expect(await replyTo(yard, "/workflow run closed x", 9)).toContain("I started closed");
  const [, id] = /\((\w+)\)/.exec(await replyTo(yard, "/workflow run open tides"))!;
  expect(await replyTo(yard, `/workflow cancel ${id}`, 2)).toContain("There is no run");
  expect(await replyTo(yard, "/new")).toContain(`The workflow open goes on. To stop it: /workflow cancel ${id}`);
  expect(await replyTo(yard, `/workflow show ${id}`)).toContain("hold: running\nafter: pending");
  expect(await replyTo(yard, `/workflow signal ${id} og`)).toContain("Its events are: go-tides.");

  put(yard.home, "workflows/open.yaml", gated("open", "second"));
  put(yard.home, "workflows/echo.yaml", echo("new"));
  await replyTo(yard, `/workflow signal ${id} go-tides right now`);
  await yard.user(1).sees("first old tides right now");

  await replyTo(yard, "/workflow run note");
  await yard.user(1).sees("does not allow write");
  expect(existsSync(join(yard.workspace(), "note.txt"))).toBe(false);
  const [closed] = await yard.call("workflows.list", { status: "waiting" });
  await replyTo(yard, `/workflow cancel ${closed.id}`, 9);
  expect(await yard.call("workflows.get", { id: closed.id })).toMatchObject({ name: "closed", status: "cancelled" });
  expect(yard.model.requests).toEqual([]);
});

test("an agent has the tool only with a list, keeps to that, and is woken by the result", async () => {
  await using yard = await startYard({ script: (request) => (isWake(request) ? request.lastUserText : "ok") });
  put(yard.home, "workflows/open.yaml", gated("open"));
  put(yard.home, "workflows/echo.yaml", echo("old"));
  await replyTo(yard, "hello");
  expect(yard.model.requests[0]!.tools).not.toContain("workflow");

  await reconfigure(yard, withAgents({ main: { workflows: { allow: ["open"] } } }));
  const run = (name: string) => useTool(yard, 1, "workflow", { action: "run", name, inputs: { topic: "tides" } });
  expect(await run("echo")).toContain('There is no workflow "echo"');
  await yard.idle();
  expect(await run("open")).toContain("Started open");
  expect(yard.model.requests.at(-1)!.tools).toContain("workflow");
  await yard.call("workflows.signal", { event: "go-tides", payload: "now" });
  await yard.user(1).sees("first old tides now");

  await yard.idle();
  await reconfigure(yard, withAgents({ main: { workflows: { allow: ["*", "batch"] } } }));
  const listed = await useTool(yard, 1, "workflow", { action: "list" });
  expect(listed.match(/^[\w-]+/gm)).toEqual(["batch", "echo", "open"]);
  expect(await run("gated-deploy")).toContain('There is no workflow "gated-deploy"');
  expect((await yard.call("workflows.files", {})).map(({ name }) => name)).not.toContain("batch-unit");
});

test("a schedule and a webhook start one, and a webhook gives it its event", async () => {
  const token = "a-token-for-the-hooks-0123456789";
  const chat = { channel: "telegram", to: "1" };
  const mappings = [
    { match: { path: "start" }, action: "workflow", workflow: "open", inputs: { topic: "{{topic}}" }, ...chat },
    { match: { path: "go" }, action: "signal", event: "go-{{topic}}" },
  ];
  await using yard = await startYard({
    config(config, made) {
      made.user(1);
      config.hooks = { enabled: true, token, mappings };
    },
  });
  put(yard.home, "workflows/open.yaml", gated("open"));
  put(yard.home, "workflows/echo.yaml", echo("old"));
  const send = async (name: string, body: object) => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    const response = await fetch(`${yard.gateway.url}/hooks/${name}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, ...((await response.json()) as object) };
  };

  expect(await send("start", {})).toMatchObject({ status: 400 });
  expect(await send("go", { topic: "tides" })).toMatchObject({ status: 200, ignored: true });
  expect(await send("start", { topic: "tides" })).toMatchObject({ status: 200, runId: expect.any(String) });
  await send("go", { topic: "tides" });
  await yard.user(1).sees('first old tides {"topic":"tides"}');
  expect((await yard.call("hooks.calls", {})).map(({ status }) => status)).toEqual([
    "succeeded",
    "succeeded",
    "ignored",
  ]);

  const when = { kind: "every" as const, everyMs: 3_600_000 };
  const unfit = yard.call("cron.add", { when, prompt: "x", target: { kind: "workflow", name: "echo" } });
  await expect(unfit).rejects.toThrow('The input "text" is missing');
  const add = ["cron", "add", "--every", "1h", "--to", "telegram:1", "--workflow", "echo", "--input", "text=hourly"];
  expect(await yard.cli(...add)).toMatchObject({ code: 0 });
  await yard.call("cron.run", { id: 1 });
  await yard.user(1).sees("old hourly");

  put(yard.home, "workflows/echo.yaml", "name: echo");
  expect(await yard.call("cron.run", { id: 1 })).toMatchObject({ status: "failed" });
  await yard.user(1).sees("This key is required");
});
