import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ConfigEdit, eventually, gate, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { put, reconfigure } from "./home.fixture.ts";
import { call, isWake, said, spawn, taskOf, useTool } from "./scripts.ts";
import { commandRuns, exec, idIn, isRunning, sleeper } from "./shell.fixture.ts";

const onHost =
  (settings: Record<string, unknown>): ConfigEdit =>
  (config) => {
    Object.assign(config, { tools: { exec: settings } });
    Object.assign(config.agents.defaults, { sandbox: { mode: "off" } });
  };
const unguarded = onHost({ mode: "full" });

const manage = (yard: Yard, action: string, sessionId?: string, args = {}, userId = 1) =>
  useTool(yard, userId, "process", { action, sessionId, ...args });

async function approveNext(yard: Yard) {
  const request = await eventually("a request", async () =>
    (await yard.call("approvals.list", {})).find(({ status }) => status === "pending"),
  );
  await yard.call("approvals.approve", { id: request.id });
  return request.text;
}

describe("exec", () => {
  test("gives the output and the ending, inherits no secret, and leaves nothing behind", async () => {
    const config = onHost({ mode: "full", env: { GIVEN: "by the operator" } });
    await using yard = await startYard({ config, env: { PLAIN_NAME: "not-for-commands" } });
    put(yard.workspace(), "sub/file", "");

    expect(await exec(yard, "echo one; echo two >&2; cat; pwd; exit 3", { workdir: "sub" })).toBe(
      `one\ntwo\n${yard.workspace()}/sub\n[The command exited with code 3.]`,
    );
    expect(await exec(yard, String.raw`printf '\346\227'; sleep 0.05; printf '\245'; kill -INT $$`)).toBe(
      "日\n[The command was ended by the signal SIGINT.]",
    );
    const environment = await exec(yard, "env | sort", { env: { OWN: "by the model" } });
    expect(environment).toMatch(/GIVEN=by the operator[^]*OWN=by the model/);
    expect(environment).not.toMatch(/not-for-commands|SWITCHYARD_/);
    expect(await exec(yard, "cat ~/gateway.json")).toMatch(/"token": ?"\[redacted\]"/);

    const sleep = sleeper();
    expect(await exec(yard, `${sleep} & echo left`)).toContain("left\n[The command exited with code 0.]");
    expect(await exec(yard, `${sleep} | cat`, { timeoutSeconds: 0.1 })).toContain("timed out after 0.1 s");
    await eventually("the sleepers to end", () => !isRunning(sleep));

    const flood = await exec(yard, "seq 1000000");
    expect(flood).toMatch(/^1\n2\n[^]*\n1000000\n\[The command exited with code 0.\]$/);
    const kept = readFileSync(join(yard.workspace(), /is in (\S+);/.exec(flood)![1]!), "utf8");
    expect(kept.split("\n").length).toBe(1_000_001);

    expect(await exec(yard, "pwd", { workdir: ".." })).toContain("leads outside the workspace");
    expect(await exec(yard, "pwd", { workdir: "sub/file" })).toContain("it is a file");
    expect(await exec(yard, "pwd", { env: { "A B": "" } })).toContain("cannot name a variable");
    expect((await yard.call("status", {})).notices).toContainEqual(
      expect.objectContaining({ severity: "warning", message: expect.stringContaining("not sandboxed") }),
    );
  });

  test("asks on the host, runs what is listed, and follows the mode", async () => {
    const config = onHost({ allowlist: ["ls", "cat"] });
    await using yard = await startYard({ config, env: { PATH: `.:${process.env.PATH}` } });
    put(yard.workspace(), "ls", "#!/bin/sh\necho impostor");
    chmodSync(join(yard.workspace(), "ls"), 0o755);
    expect(await exec(yard, "ls ls | cat")).toBe("ls\n[The command exited with code 0.]");

    const asked = exec(yard, "ls; touch made", { env: { A: "b" } });
    expect(await approveNext(yard)).toBe(
      `Run a command on the host, with no sandbox.\nFolder: ${yard.workspace()}\nVariable: A="b"\nCommand:\nls; touch made`,
    );
    expect(await asked).toContain("code 0");

    const id = idIn(await exec(yard, "cat", { background: true }));
    const written = manage(yard, "write", id, { data: "typed" });
    expect(await approveNext(yard)).toContain("Input:\ntyped");
    expect(await written).toBe("Sent 5 bytes.");

    await reconfigure(yard, onHost({ mode: "allowlist", allowlist: ["ls"] }));
    expect(await exec(yard, "ls; rm made")).toContain("not on the allowlist");
    expect(await exec(yard, "ls", { env: { PATH: "." } })).toContain("not on the allowlist");
    expect(await manage(yard, "write", id, { data: "more" })).toContain("not on the allowlist");
    await reconfigure(yard, onHost({ mode: "deny" }));
    expect(await exec(yard, "rm made")).toContain("switched off");
    expect(yard.model.requests.at(-1)!.tools.filter((name) => ["exec", "process"].includes(name))).toEqual([]);
    expect(existsSync(join(yard.workspace(), "made"))).toBe(true);
  });

  test("that kills the gateway is not run again, and the person is told", async () => {
    await using yard = await startYard({ config: unguarded });
    const sleep = sleeper();
    const command = `echo ran >> count; kill -9 ${yard.gateway.pid}; ${sleep}`;
    yard.model.script = ({ lastToolResult }) => lastToolResult ?? call("exec", { command });
    yard.user(1).says("restart yourself");
    await eventually("the command to start", () => existsSync(join(yard.workspace(), "count")));
    await eventually("its group to end with the gateway", () => !isRunning(sleep));
    await yard.crash();
    await yard.start();
    await yard.idle();

    expect(yard.user(1).received()).toEqual([
      'I was restarted while using "exec", so its outcome is unknown.',
      expect.stringContaining("It was not run again"),
    ]);
    expect(readFileSync(join(yard.workspace(), "count"), "utf8")).toBe("ran\n");
  });
});

describe("a command in the background", () => {
  test("is a run that wakes the conversation, unless its outcome was collected", async () => {
    await using yard = await startYard({ config: unguarded, script: (request) => `woken: ${said(request)}` });
    const waitFor = (name: string) => `until [ -e ${name} ]; do sleep 0.02; done; echo finished`;
    const first = idIn(await exec(yard, waitFor("one"), { yieldMs: 1 }));
    expect((await yard.cli("runs", "list")).stdout).toMatch(new RegExp(`${first} +running +main +command`));
    expect((await yard.cli("runs", "show", first)).code).toBe(0);
    const { sessionKey } = (await yard.call("runs.get", { id: first })).run;
    expect(await yard.call("sessions.transcript", { sessionKey, runId: first })).toEqual([]);
    expect(await manage(yard, "list")).toContain(first);
    expect(await manage(yard, "log", first, {}, 2)).toContain("No background command here");
    put(yard.workspace(), "one", "");
    await yard.user(1).sees("woken: finished");

    const second = idIn(await exec(yard, waitFor("two"), { background: true }));
    const held = gate();
    yard.model.script = async (request) => {
      if (said(request) !== "collect") return "woken";
      if (request.lastToolResult) return `collected ${request.lastToolResult}`;
      put(yard.workspace(), "two", "");
      await held.opened;
      return call("process", { action: "poll", sessionId: second });
    };
    await eventually("the turn to end", async () => (await yard.call("status", {})).runs.running === 1);
    yard.user(1).says("collect");
    await eventually("its end", async () => (await commandRuns(yard))[0]?.status === "succeeded");
    held.open();
    await yard.user(1).sees("collected finished");

    const third = idIn(await exec(yard, "cat; sleep 60", { background: true }));
    await manage(yard, "write", third, { data: "typed", eof: true });
    await eventually("the echo", async () => (await manage(yard, "poll", third)).startsWith("typed"));
    expect(await manage(yard, "poll", third)).toBe("[The command is still running.]");
    expect(await manage(yard, "kill", third)).toBe("[The command was killed.]");
    expect(await manage(yard, "log", third)).toBe("typed\n[The command was killed.]");
    await manage(yard, "clear", third);
    expect(await manage(yard, "list")).not.toContain(third);
    await yard.idle();
    expect(yard.model.requests.filter(isWake)).toHaveLength(1);
  });

  test("ends on cancel, on /stop and with the child that started it, and there is a limit", async () => {
    await using yard = await startYard({ config: unguarded });
    const sleep = sleeper();
    const stubborn = `trap '' TERM; ${sleep} & ${sleep}`;
    const gone = () => eventually("the sleepers to end", () => !isRunning(sleep));

    await exec(yard, stubborn, { background: true });
    await eventually("the sleepers", () => isRunning(sleep));
    await yard.call("runs.cancel", { id: (await commandRuns(yard))[0]!.rootId });
    await gone();
    await yard.idle();

    const background = { name: "exec", args: { command: stubborn, background: true } };
    const foreground = { name: "exec", args: { command: stubborn } };
    yard.model.script = ({ lastToolResult }) => ({ calls: lastToolResult ? [foreground] : Array(9).fill(background) });
    yard.user(1).says("start many");
    const refusal = await eventually("a refusal", () =>
      yard.model.requests.at(-1)?.toolResults.find((result) => result.startsWith("Too many")),
    );
    expect(refusal).toContain("8 for a session");
    yard.user(1).says("/stop");
    await yard.idle();
    await gone();

    yard.model.script = (request) => {
      if (taskOf(request)) return request.lastToolResult ? "child done" : { calls: [background] };
      return request.lastToolResult || isWake(request) ? "noted" : spawn("serve");
    };
    yard.user(2).says("delegate");
    await yard.idle();
    await gone();
    expect((await commandRuns(yard)).map(({ status }) => status)).toEqual(Array(10).fill("cancelled"));
  });

  test("ends with a gateway that is killed, and is reported after the restart", async () => {
    await using yard = await startYard({ config: unguarded, script: (request) => `woken: ${said(request)}` });
    const sleep = sleeper();
    await exec(yard, `trap '' TERM HUP; ${sleep} & ${sleep}`, { background: true });
    await yard.user(1).sees("used");
    await eventually("the sleepers", () => isRunning(sleep));
    await yard.crash();
    await eventually("the sleepers to end", () => !isRunning(sleep));
    await yard.start();
    await yard.user(1).sees("ended by a restart of the gateway, so its outcome is unknown");
    expect(await commandRuns(yard)).toMatchObject([{ status: "failed" }]);
  });
});
