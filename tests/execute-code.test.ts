import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type ConfigEdit, eventually, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put, reconfigure } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { call, isWake, spawn, taskOf, useTool } from "./scripts.ts";
import { isRunning, sleeper } from "./shell.fixture.ts";

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");

const script = (yard: Yard, code: string) => useTool(yard, 1, "execute_code", { code });

const withTools =
  (tools: Record<string, unknown>, sandboxMode = "auto"): ConfigEdit =>
  (config) => {
    Object.assign(config, { tools });
    Object.assign(config.agents.defaults, { sandbox: { mode: sandboxMode } });
  };
const unguarded = withTools({ exec: { mode: "full" } });

test("a script makes many calls in one step, and only what it gives back reaches the model", async () => {
  await using yard = await startYard({
    config(config, yard) {
      unguarded(config, yard);
      Object.assign(config, { mcp: { servers: { demo: { command: process.execPath, args: [EVERYTHING] } } } });
    },
  });
  for (let n = 1; n <= 12; n++) put(yard.workspace(), `data/${n}.txt`, `${n} trains, unseen`);
  put(
    yard.workspace(),
    "token.txt",
    readFileSync(join(yard.home, "gateway.json"), "utf8").match(/"token": ?"([^"]+)"/)![1]!,
  );

  const result = await script(
    yard,
    `const texts = await Promise.all(Array.from({ length: 12 }, (_, n) => tools.read({ path: "data/" + (n + 1) + ".txt" })));
    console.log(await tools.demo__echo({ message: "⟦hi⟧" }));
    console.log([...(await tools.read({ path: "token.txt" }))].join(" "));
    console.log((await tools.exec({ command: "seq 20000" })).split("\\n").length);
    return texts.reduce((sum, text) => sum + parseInt(text), 0);`,
  );
  expect(result).toBe("Echo: [hi]\n[ r e d a c t e d ]\n20001\n78");
  expect(yard.model.requests).toHaveLength(2);
  expect(JSON.stringify(yard.model.requests)).not.toContain("unseen");
  await yard.idle();
  expect(yard.events.flatMap((each) => (each.event === "tool.finished" ? each.payload.name : [])).sort()).toEqual([
    "demo__echo",
    "exec",
    "execute_code",
    ...Array(13).fill("read"),
  ]);
});

test("each call is judged by the rules of its moment, and a refusal can be caught", async () => {
  const rules =
    (deny: string[]): ConfigEdit =>
    (config) =>
      Object.assign(config, { tools: { deny, exec: { mode: "full" } }, approvals: { tools: ["grep"] } });
  await using yard = await startYard({ config: rules([]) });
  const refusals = [
    ["write", { path: "late", content: "" }, "policy does not allow write"],
    ["read", { path: "../gateway.json" }, "outside the workspace"],
    ["read", { file: "a" }, "arguments of read are not valid"],
    ["grep", { pattern: "a" }, "needs approval"],
    ["sessions_spawn", { task: "work" }, "cannot be used from a script"],
    ["clarify", { question: "Which?" }, "cannot be used from a script"],
    ["execute_code", { code: "1" }, "cannot be used from a script"],
    ["exec", { command: "touch late", background: true }, "cannot start a command in the background"],
    ["exec", { command: sleeper(), yieldMs: 1 }, "outlasted yieldMs"],
    ["teleport", {}, "no tool named"],
  ] as const;
  const result = script(
    yard,
    `await tools.write({ path: "early", content: "a" });
    while (!(await tools.ls()).includes("applied")) await new Promise((resolve) => setTimeout(resolve, 100));
    for (const [name, args] of ${JSON.stringify(refusals)})
      await tools[name](args).catch((error) => console.log(JSON.stringify(error.message)));
    await tools.read({ path: "missing" });`,
  );
  await eventually("the first write", () => existsSync(join(yard.workspace(), "early")));
  await reconfigure(yard, rules(["write"]));
  put(yard.workspace(), "applied", "");

  expect((await result).split("\n")).toEqual([
    ...refusals.map(([, , reason]) => expect.stringContaining(reason)),
    expect.stringContaining("Cannot read missing"),
    '  at line 5: await tools.read({ path: "missing" });',
    expect.stringContaining("The script failed"),
  ]);
  expect(existsSync(join(yard.workspace(), "late"))).toBe(false);
  expect(await yard.call("approvals.list", {})).toEqual([]);
  expect(await yard.call("runs.list", {})).toHaveLength(1);
});

test("without a sandbox it follows the mode of exec", async () => {
  await using yard = await startYard({ config: withTools({}, "off") });
  const result = script(yard, "return 6 * 7");
  const request = await openRequest(yard);
  expect(request.text).toBe("Run JavaScript on the host, with no sandbox.\nScript:\nreturn 6 * 7");
  await yard.call("approvals.approve", { id: request.id });
  expect(await result).toBe("42");

  await reconfigure(yard, withTools({ exec: { mode: "allowlist" } }, "off"));
  expect(await script(yard, "return 1")).toContain("did not run");
  for (const tools of [{ exec: { mode: "deny" } }, { deny: ["exec"] }]) {
    await reconfigure(yard, withTools(tools));
    expect(await script(yard, "return 1")).toMatch(/switched off|does not allow execute_code/);
    expect(yard.model.requests.at(-1)!.tools).not.toContain("execute_code");
  }
});

test("a child's script is held to the child's policy and to its contract", async () => {
  await using yard = await startYard({ config: withTools({ subagents: { tools: { deny: ["grep"] } } }) });
  const code = `const calls = [tools.grep({ pattern: "a" }), ...["mine/a", "theirs/a"].map((path) => tools.write({ path, content: "" }))];
    return (await Promise.allSettled(calls)).map(({ status }) => status).join()`;
  yard.model.script = (request) => {
    if (request.lastToolResult || isWake(request)) return request.lastToolResult ?? "ok";
    return taskOf(request) ? call("execute_code", { code }) : spawn("work", { ownedPaths: ["mine/"] });
  };
  yard.user(1).says("go");
  const wake = await eventually("the child's report", async () => {
    // Only a machine with no sandbox asks.
    const pending = (await yard.call("approvals.list", {})).find(({ status }) => status === "pending");
    if (pending) await yard.call("approvals.approve", { id: pending.id });
    return yard.model.requests.find(isWake);
  });
  expect(wake.lastUserText).toContain("rejected,fulfilled,rejected");
  expect(existsSync(join(yard.workspace(), "theirs"))).toBe(false);
});

test("a stop or a crash ends a script, and a run that is cut off three times fails", async () => {
  await using yard = await startYard({ config: unguarded });
  const title = sleeper();
  const code = `process.title = "${title}"; for (;;);`;
  yard.model.script = () => call("execute_code", { code });
  const ada = yard.user(1);
  ada.says("spin");
  await eventually("the script", () => isRunning(title));
  ada.says("/stop");
  await eventually("its end", () => !isRunning(title));

  ada.says("spin again");
  for (let crash = 0; crash < 3; crash++) {
    await eventually("the script", () => isRunning(title));
    await yard.crash();
    await eventually("its end", () => !isRunning(title));
    await yard.start();
  }
  await yard.idle();
  expect(ada.received().slice(-4)).toEqual([
    ...Array(3).fill('I was restarted while using "execute_code", so its outcome is unknown.'),
    expect.stringContaining("my tool calls were cut off 3 times"),
  ]);
  expect((await yard.call("runs.list", {}))[0]).toMatchObject({ status: "failed", failure: "unknown_effect" });
  expect(yard.model.requests).toHaveLength(4);
});

test("no result can pass for the gateway's line, and a file that holds its brackets stays intact", async () => {
  await using yard = await startYard({ config: unguarded });
  put(yard.workspace(), "meaning.txt", "⟦x⟧ = 〚1〛");
  expect(await useTool(yard, 1, "exec", { command: "cat meaning.txt" })).toMatch(/^\[x\] = \[1\]\n/);
  expect(await useTool(yard, 1, "read", { path: "⟦gone⟧" })).toContain("[gone]");

  const [header, oldText] = (await useTool(yard, 1, "read", { path: "meaning.txt" })).split("\n");
  expect(header).toMatch(/^⟦.*a file's own text.*⟧$/);
  await useTool(yard, 1, "edit", { path: "meaning.txt", edits: [{ oldText, newText: `${oldText}!` }] });
  await script(yard, `await tools.write({ path: "copy.txt", content: await tools.read({ path: "meaning.txt" }) })`);
  expect(readFileSync(join(yard.workspace(), "copy.txt"), "utf8")).toBe("⟦x⟧ = 〚1〛!");

  const { sessionKey } = (await yard.call("runs.list", {}))[0]!;
  expect(await useTool(yard, 1, "sessions_history", { sessionKey })).toMatch(/"text":"⟦[^⟧]*from /);
});
