// Deciding from the command line, and what the OpenAI endpoint makes of a turn that waits for a person.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, type ModelScript, startYard, type Yard } from "@switchyard/testkit";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { launch, PROGRAM } from "./cli.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { call, said, spawn as spawnChild } from "./scripts.ts";

const script: ModelScript = (request) => {
  const [verb, name = ""] = said(request).split(" ");
  if (request.lastToolResult) return `Result: ${request.lastToolResult}`;
  if (verb === "write") return call("write", { path: name, content: "\u001b[2Jhello" });
  if (verb === "choose") return call("clarify", { question: "Which train?", choices: ["Early", "Late"] });
  if (verb === "delegate") return spawnChild(`write ${name}`);
  return `re: ${said(request)}`;
};

const start = () =>
  startYard({ script, config: (config) => Object.assign(config, { approvals: { tools: ["write"] } }) });

const pathOf = async (yard: Yard, name: string) => join((await yard.call("status", {})).agents[0]!.workspace, name);

test("ask waits while its request is listed, shown and decided by other commands", async () => {
  await using yard = await start();
  const ask = launch(yard, "ask", "write a.txt");
  await ask.shows("To approve:");
  const [{ id, runId }] = JSON.parse((await yard.cli("approvals", "list", "--json")).stdout);

  const { stdout: listed } = await yard.cli("approvals");
  expect(listed).toContain('│   "path": "a.txt"');
  expect(listed).not.toContain("\u001b");
  expect((await yard.cli("status")).stdout).toContain("1 request for a person");
  expect((await yard.cli("runs", "show", runId)).stdout).toContain("(waiting for a person)");
  const metrics = await fetch(`${yard.gateway.url}/metrics`, {
    headers: { authorization: `Bearer ${yard.gateway.token}` },
  });
  expect(await metrics.text()).toContain("\nswitchyard_approvals 1\n");

  expect(await yard.cli("approvals", "deny", `${id}`, "--reason", "Not today")).toMatchObject({ code: 0 });
  expect(await ask.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Not today") });
  expect(await yard.cli("approvals", "approve", `${id}`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already denied"),
  });
  expect(existsSync(await pathOf(yard, "a.txt"))).toBe(false);
  expect((await yard.cli("approvals", "show", `${id}`)).stdout).toMatch(/denied by operator.*Not today/s);
  expect(await yard.cli("approvals", "show", "999")).toMatchObject({ code: 1, stdout: "" });

  const asking = launch(yard, "ask", "choose");
  await yard.cli("approvals", "answer", `${(await openRequest(yard)).id}`, "The", "late one");
  expect((await asking.ended).stdout).toContain("The late one");
});

test("chat takes further lines while a turn waits, and decides and answers in place", async () => {
  await using yard = await start();
  const chat = launch(yard, "chat");
  const type = (line: string) => chat.child.stdin.write(`${line}\n`);
  type("choose\nEarly");
  await chat.shows("The answer: Early");

  type("write a.txt\nmeanwhile");
  await chat.shows("re: meanwhile");
  type(`/approve ${(await openRequest(yard)).id}`);
  await chat.shows("Approved");
  await yard.idle();
  expect(readFileSync(await pathOf(yard, "a.txt"), "utf8")).toContain("hello");

  type("delegate b.txt");
  const { id } = await openRequest(yard);
  type(`/deny ${id} Too risky`);
  await chat.shows("Too risky");
  chat.child.stdin.end();
  expect((await chat.ended).code).toBe(0);
});

const hasScript = spawnSync("script", ["--version"]).status === 0;

test.skipIf(!hasScript)("at a terminal, ask prompts, and a line typed ahead approves nothing", async () => {
  await using yard = await start();
  const command = `'${process.execPath}' '${PROGRAM}' ask write a.txt`;
  const terminal = spawn("script", ["-qec", command, "/dev/null"], { env: yard.env });
  onTestFinished(() => void terminal.kill("SIGKILL"));
  const ended = once(terminal, "close");
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text: string) => (screen += text));

  terminal.stdin.write("yes\n");
  await eventually("the prompt", () => screen.includes("[yes, or no REASON]"));
  terminal.stdin.write("no, wrong file\n");

  expect(await ended).toEqual([0, null]);
  expect(await yard.call("approvals.list", { all: true })).toMatchObject([{ status: "denied", reply: "wrong file" }]);
});

test("an OpenAI client gets the request as its response, and is never left hanging", async () => {
  await using yard = await start();
  const client = new OpenAI({ baseURL: `${yard.gateway.url}/v1`, apiKey: yard.gateway.token });
  const say = async (content: string, user?: string) => {
    const stream = client.chat.completions.stream({ model: "switchyard", user, messages: [{ role: "user", content }] });
    return stream.finalContent();
  };

  expect(await say("choose")).toBe("Which train?\n- Early\n- Late");
  expect(await yard.call("approvals.list", {})).toEqual([]);
  expect(await say("choose", "ada")).toContain("Which train?");
  expect(await say("Late", "ada")).toContain("The answer: Late");

  expect(await say("write b.txt", "ada")).toMatch(/waits for approval.*b\.txt/s);
  expect(await say("Are you there?", "ada")).toBe("re: Are you there?");
  await yard.call("approvals.approve", { id: (await openRequest(yard)).id });
  await yard.idle();
  expect(existsSync(await pathOf(yard, "b.txt"))).toBe(true);
});
