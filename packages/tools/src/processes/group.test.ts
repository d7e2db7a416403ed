import { once } from "node:events";
import { text } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { childEnvironment } from "./environment.ts";
import { spawnGroup } from "./group.ts";

const shell = (script: string, cwd?: string) =>
  spawnGroup({ command: "sh", args: ["-c", script], cwd, env: childEnvironment({}) });

afterEach(() => vi.unstubAllEnvs());

test("only harmless variables are inherited", () => {
  vi.stubEnv("SWITCHYARD_HOME", "/data");
  vi.stubEnv("INNOCENT_NAME", "secret");
  vi.stubEnv("HTTPS_PROXY", "http://user:password@proxy.test:3128");
  vi.stubEnv("HTTP_PROXY", "http://proxy.test:3128");
  const env = childEnvironment({ TZ: "UTC" });
  expect(env).toMatchObject({ PATH: process.env.PATH, HTTP_PROXY: "http://proxy.test:3128", TZ: "UTC" });
  expect(["SWITCHYARD_HOME", "INNOCENT_NAME", "HTTPS_PROXY"].filter((name) => name in env)).toEqual([]);
});

test("a program that ignores the request to end is killed", async () => {
  const group = shell("trap '' TERM; echo ready; sleep 60");
  await once(group.stdout, "data");
  expect(await group.end()).toEqual({ code: null, signal: "SIGKILL" });
});

test("a process that has left the group cannot hold up the end with its pipes", async () => {
  const script = `const child = require("node:child_process").spawn("sleep", ["600"], { detached: true, stdio: "inherit" });
    child.unref(); console.log(child.pid);`;
  const group = spawnGroup({ command: process.execPath, args: ["-e", script], env: childEnvironment({}) });
  const [pid] = await once(group.stdout, "data");
  expect(await group.exited).toEqual({ code: 0, signal: null });
  process.kill(Number(String(pid)));
});

test("a missing program or folder is an exit, not an exception", async () => {
  const group = spawnGroup({ command: "no-such-program", args: [], env: childEnvironment({}) });
  expect(await text(group.stderr)).toContain("not found");
  expect((await group.exited).code).toBe(127);
  expect((await shell("true", "/no/such/folder").exited).error).toMatchObject({ code: "ENOENT" });
});
