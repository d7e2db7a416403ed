import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type ConfigEdit, eventually, scratchFolder, startYard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { put, reconfigure, withAgents } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { exec, idIn, isRunning, sleeper } from "./shell.fixture.ts";
import { hasSandbox } from "./tasks.fixture.ts";

const sandbox =
  (settings: Record<string, unknown>): ConfigEdit =>
  (config) =>
    Object.assign(config.agents.defaults, { sandbox: settings });

describe.skipIf(!hasSandbox)("a sandboxed command", () => {
  test("runs unasked, and has its workspace and what the settings add", async () => {
    await using yard = await startYard({ config: withAgents({ other: {} }), env: { KEY: "not-for-commands" } });
    await using server = createServer((_request, response) => response.end("reached")).listen(0, "127.0.0.1");
    await once(server, "listening");
    using extra = scratchFolder();
    put(yard.workspace("other"), "theirs.txt", "theirs");
    put(yard.workspace(), "people/telegram-77/MEMORY.md", "private");

    expect(await exec(yard, "echo $WORD > made.txt; pwd", { env: { WORD: "made" } })).toContain(yard.workspace());
    expect(readFileSync(join(yard.workspace(), "made.txt"), "utf8")).toBe("made\n");
    const unseen = [
      yard.configFile,
      join(yard.home, "agents/main/agent"),
      yard.workspace("other"),
      "people/telegram-77",
      extra.path,
      "/etc/shadow",
      `/proc/${yard.gateway.pid}/cmdline`,
    ];
    const look = `for path in ${unseen.join(" ")}; do test -e $path && echo $path; done; test -w /usr || echo sealed`;
    expect(await exec(yard, look)).toMatch(/^sealed\n/);
    const inside = await exec(yard, "env; grep CapEff /proc/self/status");
    expect(inside).toMatch(/CapEff:\s+0+\n/);
    expect(inside).not.toMatch(/not-for-commands|SWITCHYARD_/);

    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const fetchIt = `node -e 'fetch("${url}").then((r) => r.text(), (e) => e.cause.code).then(console.log)'`;
    expect(await exec(yard, fetchIt)).toContain("ECONNREFUSED");
    await reconfigure(yard, sandbox({ network: true, workspaceAccess: "ro", binds: [`${extra.path}:rw`] }));
    expect(await exec(yard, `${fetchIt}; cp made.txt ${extra.path}; rm made.txt`)).toMatch(/^reached\n.*Read-only/);
    expect(readFileSync(extra.file("made.txt"), "utf8")).toBe("made\n");
    await reconfigure(yard, sandbox({ workspaceAccess: "none" }));
    expect(await exec(yard, `touch here && cat ${yard.workspace()}/made.txt`)).toMatch(/^cat: .*No such file/);
    expect((await yard.call("status", {})).notices.filter(({ subject }) => subject.includes("sandbox"))).toEqual([]);

    // An approval does not stretch to what the sandbox is given afterwards.
    const asking = { commands: { ownerAllowFrom: ["telegram:1"] }, tools: { exec: { mode: "ask" } } };
    await reconfigure(yard, (config) => Object.assign(config, asking));
    const result = exec(yard, "echo ran");
    const first = await openRequest(yard);
    expect(first.text).toContain("Network: none. Workspace: not visible.\nCommand:");
    await reconfigure(yard, sandbox({ network: true, binds: [`${extra.path}:rw`] }));
    await yard.call("approvals.approve", { id: first.id });
    const second = await openRequest(yard);
    expect(second.text).toContain(`Network: allowed. Workspace: writable.\nAlso writable: ${extra.path}\n`);
    await yard.call("approvals.approve", { id: second.id });
    expect(await result).toMatch(/^ran\n/);
  });

  test("ends whole on cancel and when the gateway is killed, even what left its group", async () => {
    await using yard = await startYard();
    for (const end of [(id: string) => yard.call("runs.cancel", { id }), () => yard.crash()]) {
      const sleep = sleeper();
      const id = idIn(await exec(yard, `trap '' TERM; setsid ${sleep} & ${sleep}`, { background: true }));
      await eventually("the sleepers", () => spawnSync("pgrep", ["-fxc", sleep]).stdout.toString() === "2\n");
      await end(id);
      await eventually("the sleepers to end", () => !isRunning(sleep));
      expect(isRunning(sleep)).toBe(false);
    }
  });
});

test.runIf(process.platform === "linux")("a sandbox that is required and broken refuses with the remedy", async () => {
  using programs = scratchFolder();
  put(programs.path, "bwrap", "#!/bin/sh\necho 'No permissions to create a new namespace' >&2; exit 1");
  chmodSync(programs.file("bwrap"), 0o755);
  const env = { PATH: `${programs.path}:${process.env.PATH}` };
  await using yard = await startYard({ config: sandbox({ mode: "all" }), env });

  const remedy = /No permissions to create a new namespace.*user namespaces/;
  expect(await exec(yard, "echo hello")).toMatch(remedy);
  expect((await yard.call("status", {})).notices).toContainEqual(
    expect.objectContaining({ severity: "warning", message: expect.stringMatching(remedy) }),
  );
});
