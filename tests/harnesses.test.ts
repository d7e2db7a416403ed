import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AcpAgent,
  type AcpPrompt,
  type ConfigEdit,
  eventually,
  type SeenRequest,
  startAcpAgent,
  startYard,
} from "@switchyard/testkit";
import { expect, test } from "vitest";
import { reconfigure } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { call, never, said } from "./scripts.ts";

const SECRET = "sk-harness-0123456789abcdef";

const withHarness =
  (agent: AcpAgent, edit?: ConfigEdit): ConfigEdit =>
  (config, yard) => {
    config.commands = { ownerAllowFrom: ["telegram:1"] };
    config.acp = {
      harnesses: { coder: { ...agent.launch, env: { CODER_API_KEY: SECRET } } },
      allowedAgents: ["coder"],
    };
    edit?.(config, yard);
  };

const bound = (agent: AcpAgent, edit?: ConfigEdit) =>
  withHarness(agent, (config, yard) => {
    config.agents.list = [{ id: "main", default: true, runtime: { type: "acp", acp: { agent: "coder" } } }];
    edit?.(config, yard);
  });

/** The person's message is the arguments of `delegate_task`. */
const delegates = (request: SeenRequest) =>
  request.lastToolResult === undefined
    ? call("delegate_task", JSON.parse(said(request)))
    : `result: ${request.lastToolResult}`;

const prompted = (agent: AcpAgent, words: string) =>
  eventually(`the prompt "${words}"`, () => agent.prompts.find((prompt) => prompt.said === words));

const gone = ({ program }: AcpPrompt) =>
  eventually("the harness to end", () => {
    try {
      process.kill(program.pid, 0);
      // Where nothing reaps orphans, an ended one keeps its id.
      return process.platform === "linux" && readFileSync(`/proc/${program.pid}/stat`, "utf8").includes(") Z ");
    } catch {
      return true;
    }
  });

async function coder(prompt: AcpPrompt) {
  const { said: words, update, say, ask } = prompt;
  if (words === "hang") return never;
  if (words === "die") return (prompt.die(), never);
  if (words === "refuse") return { stopReason: "refusal" as const };
  if (words === "deploy") {
    const action = { toolCallId: "d", title: "Deploy", kind: "execute" as const };
    return `chosen: ${await ask({ ...action, rawInput: { command: `deploy --key ${SECRET}` } })}`;
  }
  if (words.startsWith("cost ")) {
    await say("So far, so good.");
    const cost = { amount: Number(words.slice(5)), currency: "USD" };
    await update({ sessionUpdate: "usage_update", used: 1, size: 9, cost });
    return { stopReason: "end_turn" as const, usage: { totalTokens: 30, inputTokens: 20, outputTokens: 10 } };
  }
  if (words === "work") {
    await say("Looking.");
    await update({ sessionUpdate: "plan", entries: [{ content: "Read", priority: "high", status: "pending" }] });
    await update({ sessionUpdate: "tool_call", toolCallId: "r", title: "Read .env", kind: "read" });
    await update({ sessionUpdate: "tool_call_update", toolCallId: "r", status: "completed", rawOutput: SECRET });
    await say(`The key is ${SECRET.slice(0, 15)}`);
    return `${SECRET.slice(15)}.`;
  }
  return `did: ${words}`;
}

test("a bound agent keeps its session across turns and restarts, and its work can be seen", async () => {
  await using agent = await startAcpAgent(coder);
  await using yard = await startYard({ config: bound(agent), env: { GATEWAY_ONLY: "x" } });
  const owner = yard.user(1);
  owner.says("work");
  await owner.sees("The key is");
  await yard.idle();
  const first = agent.prompts[0]!;
  expect(first).toMatchObject({ cwd: yard.workspace(), program: { env: { CODER_API_KEY: SECRET } } });
  expect(first.program.env).not.toHaveProperty("GATEWAY_ONLY");
  const updates = yard.events.flatMap(({ event, payload }) => (event === "harness.updated" ? payload.kind : []));
  expect(updates).toEqual(["plan", "action_began", "action_completed"]);
  expect(yard.events).toContainEqual(expect.objectContaining({ event: "chat.delta" }));
  const [run] = await yard.call("runs.list", {});
  const transcript = JSON.stringify(await yard.call("sessions.transcript", { sessionKey: run!.sessionKey }));
  expect(transcript).toMatch(/acp_read.*acp_plan.*Looking/);
  expect(JSON.stringify([transcript, yard.events, owner.received()])).not.toContain(SECRET.slice(0, 15));
  expect(JSON.stringify(await yard.call("status", {}))).toContain("Not sandboxed");

  owner.says("two");
  await owner.sees("did: two");
  expect(agent.prompts[1]!.program.pid).toBe(first.program.pid);
  await yard.idle();

  await yard.restart();
  await gone(first);
  owner.says("three");
  await owner.sees(/^did: three$/);
  expect(agent.prompts[2]).toMatchObject({ sessionId: first.sessionId, text: expect.not.stringContaining("two") });

  agent.canLoad = false;
  owner.says("die");
  await owner.sees(/outcome of its work unknown.*status 3.*lost its agent/s);
  owner.says("four");
  await owner.sees("did: four");
  expect(agent.prompts[4]).toMatchObject({ sessionId: "session-2", text: expect.stringContaining("did: three") });
  await yard.idle();

  owner.says("/new");
  await yard.idle();
  owner.says("five");
  await owner.sees("did: five");
  expect(agent.prompts[5]).toMatchObject({ sessionId: "session-3", text: expect.not.stringContaining("four") });

  owner.says("hang");
  const hanging = await prompted(agent, "hang");
  owner.says("/stop");
  await gone(hanging);
  await eventually("session/cancel", () => hanging.wasCancelled);

  owner.says("refuse");
  await owner.sees("declined to do this");
  agent.needsLogin = true;
  owner.says("six");
  await owner.sees(/needs a login.*Log in/);
  expect(yard.model.requests).toEqual([]);
});

test("a request for permission is an approval for that one action, which a crash lets lapse", async () => {
  await using agent = await startAcpAgent(coder);
  await using yard = await startYard({
    config: bound(agent, (config) => {
      config.agents.defaults.maxConcurrent = 1;
    }),
  });
  const owner = yard.user(1);
  owner.says("deploy");
  const approval = await openRequest(yard);
  expect(approval.text).toMatch(/Deploy \(execute\).*deploy --key/s);
  expect(approval.text).not.toContain(SECRET);
  yard.user(2).says("other");
  await yard.user(2).sees("did: other");
  owner.says("meanwhile");
  await owner.sees("It gets your message after that");
  await yard.call("approvals.approve", { id: approval.id });
  await owner.sees("chosen: allow_once");
  await owner.sees("did: meanwhile");
  await yard.idle();

  owner.says("deploy");
  await yard.call("approvals.deny", { id: (await openRequest(yard)).id });
  await owner.sees("chosen: reject_once");
  await yard.idle();

  owner.says("deploy");
  const { id, runId } = await openRequest(yard);
  const sent = agent.prompts.length;
  await eventually("the run to wait", async () => (await yard.call("runs.list", { status: "waiting" })).length > 0);
  await yard.crash();
  await gone(agent.prompts.at(-1)!);
  await yard.start();
  await yard.call("approvals.approve", { id });
  await owner.sees(/cut off by a restart.*lapsed/);
  await yard.idle();
  expect(agent.prompts).toHaveLength(sent);
  expect((await yard.call("runs.list", {})).find((run) => run.id === runId)).toMatchObject({
    failure: "unknown_effect",
  });

  await reconfigure(yard, (config) => {
    config.approvals = { timeoutSeconds: 1 };
  });
  yard.user(3).says("deploy");
  await yard.user(3).sees("chosen: reject_once");
});

test("a pause holds a prompt back, and reported cost counts against the budget", async () => {
  await using agent = await startAcpAgent(coder);
  await using yard = await startYard({
    config: bound(agent, (config) => {
      config.budget = { day: { usd: 1 } };
    }),
  });
  const owner = yard.user(1);
  owner.says("/pause");
  await yard.idle();
  owner.says("cost 0.25");
  await owner.sees("I am paused");
  expect(agent.prompts).toEqual([]);
  owner.says("/resume");
  await owner.sees("So far, so good.");
  await yard.idle();
  owner.says("cost 1.5");
  await owner.sees(/could not finish: the gateway reached.*So far, so good/s);
  await gone(agent.prompts[1]!);
  const usage = await yard.call("usage.report", {});
  expect(usage).toMatchObject([{ model: "acp/coder", usd: 1.5, inputTokens: 20, outputTokens: 10 }]);

  yard.user(2).says("more");
  await yard.user(2).sees("could not finish: the gateway reached");
  expect(agent.prompts).toHaveLength(2);
});

test("children start after one approval for their tree, and keep to their contracts and their time", async () => {
  await using agent = await startAcpAgent(async ({ text, cwd, ask }) => {
    if (text.includes("dawdle")) return never;
    if (!text.includes("edit")) return "nothing to change";
    const edit = (path: string) => ask({ toolCallId: path, kind: "edit", locations: [{ path: join(cwd, path) }] });
    return `outside ${await edit("src/../secret.txt")}, inside ${await edit("src/a.ts")}`;
  });
  await using yard = await startYard({ config: withHarness(agent), script: delegates });
  const owner = yard.user(1);
  const delegate = (args: object) => owner.says(JSON.stringify({ harness: "coder", ...args }));

  delegate({ goal: "look" });
  await yard.call("approvals.deny", { id: (await openRequest(yard)).id });
  await owner.sees("was not started, since that was denied");

  delegate({ tasks: [{ goal: "edit", ownedPaths: ["src"] }, { goal: "look" }] });
  const start = await openRequest(yard);
  expect(start.text).toContain("not sandboxed");
  expect(agent.prompts).toEqual([]);
  await yard.call("approvals.approve", { id: start.id });
  const edit = await openRequest(yard);
  expect(edit.text).toContain("src/a.ts");
  await yard.call("approvals.approve", { id: edit.id });
  await owner.sees(/outside reject_once, inside allow_once.*nothing to change/s);
  await Promise.all(agent.prompts.map(gone));

  await reconfigure(yard, (config) => {
    config.tools = { exec: { mode: "full" } };
  });
  delegate({ goal: "look", forbidden: ["exec"] });
  await owner.sees("the tool policy does not allow exec");

  // The supervisor restarts a task that a crash cut off, and the harness is told so instead of being asked again.
  delegate({ goal: "dawdle" });
  const cutOff = await prompted(agent, "dawdle");
  await yard.crash();
  await yard.start();
  const again = await eventually("a second prompt", () => agent.prompts[3]);
  expect(again).toMatchObject({ sessionId: cutOff.sessionId, text: expect.stringContaining("may have been cut off") });
  expect(again.text).not.toContain("dawdle");
  await yard.idle();

  delegate({ goal: "dawdle on", budget: { seconds: 1 } });
  await owner.sees(/the task reached its.*1 second/);
  await Promise.all(agent.prompts.map(gone));
});

test("the example configuration is valid", async () => {
  await using yard = await startYard({ config: false, start: false, env: { ANTHROPIC_API_KEY: SECRET } });
  yard.writeConfig(readFileSync(new URL("../config/harness.example.yaml", import.meta.url), "utf8"));
  expect(await yard.cli("config", "check")).toMatchObject({ code: 0 });
});
