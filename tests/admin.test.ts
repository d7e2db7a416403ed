// The admin socket's guards and promises, through a bare WebSocket.
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { methods } from "@switchyard/protocol";
import { BOT_TOKEN, eventually, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { type ClientOptions, WebSocket } from "ws";
import { put, reconfigure } from "./home.fixture.ts";
import { answer, asked, call, never, said, spawn, taskOf } from "./scripts.ts";

const READ_TOKEN = "a-read-only-token-for-tests";

interface Frame {
  type: string;
  id?: string;
  ok?: boolean;
  event?: string;
  seq: number;
  payload: Record<string, string>;
  error?: { code: string; message: string };
}

async function open(yard: Yard, options: ClientOptions = {}) {
  const socket = new WebSocket(`${yard.gateway.url.replace("http", "ws")}/ws`, options);
  onTestFinished(() => socket.terminate());
  const frames: Frame[] = [];
  socket.on("message", (data: Buffer) => frames.push(JSON.parse(data.toString())));
  const closed = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  let nextId = 0;
  const send = (method: string, params: unknown = {}) => {
    const id = String(nextId++);
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    return id;
  };
  const request = (method: string, params: unknown = {}) => {
    const id = send(method, params);
    return eventually(`the response to ${method}`, () => frames.find((frame) => frame.id === id));
  };
  return { socket, frames, closed, send, request };
}

const connectWith = async (yard: Yard, auth: Record<string, string>) => (await open(yard)).request("connect", { auth });

async function connected(yard: Yard, params = {}) {
  const client = await open(yard);
  await client.request("connect", { auth: { token: yard.gateway.token }, ...params });
  return client;
}

describe("guards", () => {
  test("the read-only token reads everything and changes nothing", async () => {
    await using yard = await startYard({ config: (config) => (config.gateway.auth = { readToken: READ_TOKEN }) });
    const reader = await connected(yard, { auth: { token: READ_TOKEN } });
    const changes = Object.entries(methods).filter(([, { access }]) => access !== "read");

    expect(reader.frames[0]?.payload.role).toBe("reader");
    expect((await reader.request("runs.list")).ok).toBe(true);
    for (const [name] of changes) expect([name, (await reader.request(name)).error?.code]).toEqual([name, "forbidden"]);

    await reconfigure(yard, (config) => delete config.gateway.auth);
    await reader.closed;
  });

  test("after ten wrong tokens an address is refused whatever it shows", async () => {
    await using yard = await startYard();
    for (let count = 0; count < 10; count++)
      expect((await connectWith(yard, { token: "wrong" })).error?.code).toBe("unauthorized");

    expect((await connectWith(yard, { token: yard.gateway.token })).error?.code).toBe("rate_limited");
  });

  test("a sign-in link works once, holds no token, and gives a session that outlives a restart", async () => {
    await using yard = await startYard();
    const code = await eventually("the link", () => /\/#signin=([\w-]+)/.exec(yard.log())?.[1]);
    const { sessionToken = "" } = (await connectWith(yard, { code })).payload;
    expect((await connectWith(yard, { code })).ok).toBe(false);
    await eventually(
      "the sign-in to be audited",
      async () => (await yard.call("audit.list", { action: "signin.redeem" }))[0],
    );
    expect(yard.log()).not.toContain(yard.gateway.token);

    await yard.restart();
    expect((await connectWith(yard, { token: sessionToken })).payload.role).toBe("admin");
    expect((await connectWith(yard, { token: sessionToken.replace(/\.\d/, ".9") })).ok).toBe(false);
  });

  test("a revoked session loses its connections and stays out after a restart, and other sessions go on", async () => {
    await using yard = await startYard();
    const signIn = async () => {
      const code = (await yard.call("signin.create", {})).url.split("#signin=")[1];
      const { sessionToken = "", sessionId = "" } = (await connectWith(yard, { code })).payload;
      return { token: sessionToken, id: sessionId };
    };
    const statusFor = async (token: string) =>
      (await fetch(`${yard.gateway.url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).status;
    const [first, second, kept] = [await signIn(), await signIn(), await signIn()];
    const [tab, otherTab] = [await open(yard), await open(yard)];
    for (const client of [tab, otherTab]) await client.request("connect", { auth: { token: first.token } });

    expect((await tab.request("signin.revoke", { id: first.id })).ok).toBe(true);
    await Promise.all([tab.closed, otherTab.closed]);
    await yard.call("signin.revoke", { id: second.id });
    await expect(yard.call("signin.revoke", { id: "browser" })).rejects.toThrow("in the audit trail");

    await yard.restart();
    expect((await connectWith(yard, { token: first.token })).error?.message).toBe("This browser was signed out.");
    expect([await statusFor(second.token), await statusFor(kept.token)]).toEqual([401, 200]);
  });

  test("a name must be listed to reach the console or the socket, but not to ask for health", async () => {
    await using yard = await startYard({ config: (config) => (config.gateway.allowedHosts = ["yard.example"]) });
    const statusOf = (path: string, host: string) =>
      new Promise((resolve) =>
        get(yard.gateway.url + path, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
      );

    expect(
      await Promise.all(["other.example", "yard.example:8443", "localhost:1"].map((host) => statusOf("/", host))),
    ).toEqual([403, 200, 200]);
    expect(await statusOf("/healthz", "other.example")).toBe(200);
    await expect(open(yard, { headers: { host: "other.example" }, origin: "http://other.example" })).rejects.toThrow(
      "403",
    );
    await expect(open(yard, { origin: "http://127.0.0.1:1" })).rejects.toThrow("403");
    await open(yard, { origin: "https://yard.example" });
  });

  test("the page has a strict policy with a fresh nonce, and no path leaves its folder", async () => {
    await using yard = await startYard();
    const [first, second] = await Promise.all(["/", "/runs/abc"].map((path) => fetch(yard.gateway.url + path)));
    const policy = first!.headers.get("content-security-policy")!;

    expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(policy).not.toMatch(/unsafe|\*/);
    expect(await first!.text()).toContain(/'nonce-([^']+)'/.exec(policy)![1]);
    expect(second!.headers.get("content-security-policy")).not.toBe(policy);
    expect((await fetch(`${yard.gateway.url}/assets/..%2F..%2Fswitchyard.js`)).status).toBe(404);
  });

  test("a client that never connects, or sends much before it has, is dropped", async () => {
    await using yard = await startYard();
    const [silent, loud] = [await open(yard), await open(yard)];
    loud.send("connect", { auth: { token: yard.gateway.token }, padding: "x".repeat(1_000_000) });

    await Promise.all([silent.closed, loud.closed]);
    expect([silent.frames, loud.frames]).toEqual([[], []]);
  });

  test("requests beyond the rate are refused, and a client that does not read is dropped", async () => {
    await using yard = await startYard();
    const hasty = await connected(yard);
    for (let count = 0; count < 2000; count++) hasty.send("channels.list");
    await eventually("a refusal", () => hasty.frames.some((frame) => frame.error?.code === "rate_limited"));

    put(yard.workspace(), "large.txt", "x".repeat(5_000_000));
    const deaf = await connected(yard);
    deaf.socket.pause();
    for (let count = 0; count < 20; count++) deaf.send("files.get", { agentId: "main", path: "large.txt" });
    // It reads nothing, so only a failing write tells it of the drop.
    await eventually("the drop", () => {
      deaf.socket.ping();
      return deaf.socket.readyState !== WebSocket.OPEN;
    });
    expect(deaf.frames.filter((frame) => frame.payload?.text).length).toBeLessThan(20);
  });
});

test("a client that comes back with its last seq gets every stored event once, in order, across a restart", async () => {
  await using yard = await startYard({ script: answer });
  const lastSeq = Number((await connected(yard)).frames[0]?.payload.seq);
  const chatter = () =>
    Array.from({ length: 40 }, (_, index) => yard.call("chat.send", { text: "hi", session: `s${index}` }));
  await Promise.all([...chatter(), ...chatter()]);
  await yard.restart();

  const [client] = await Promise.all([connected(yard, { lastSeq }), ...chatter()]);
  await yard.idle();
  const newest = Number((await connected(yard)).frames[0]?.payload.seq);
  const stored = () =>
    client.frames.filter(({ event }) => event && !/delta|stepped|log\.line|channel\.changed/.test(event));
  await eventually("the last event", () => stored().at(-1)?.seq === newest);

  expect(newest - lastSeq).toBeGreaterThan(400);
  expect(stored().map((frame) => frame.seq)).toEqual(
    Array.from({ length: newest - lastSeq }, (_, index) => lastSeq + index + 1),
  );
});

test("every change is audited with who made it, and without what was said", async () => {
  await using yard = await startYard({ script: answer });
  const client = await connected(yard, { client: { id: "my-script" } });
  await client.request("chat.send", { text: "private words" });
  await client.request("runs.cancel", { id: "missing" });
  await client.request("status");
  yard.user(7).says("/think high");
  await yard.idle();

  const trail = await yard.call("audit.list", {});
  expect(trail).toMatchObject([
    { actor: "telegram:7", action: "/think", detail: expect.stringContaining("high") },
    { action: "runs.cancel", error: expect.stringContaining("no run") },
    { actor: "admin token (my-script, 127.0.0.1)", action: "chat.send", error: null },
  ]);
  expect(JSON.stringify(trail)).not.toContain("private words");
  expect(await yard.call("audit.list", { search: "MY-SCRIPT", before: trail[1]!.id })).toEqual([trail[2]]);
});

test("runs, sessions and usage show a tree with its cost, page by page", async () => {
  const usage = { input: 1000, output: 100 };
  await using yard = await startYard({
    config: (config) => (config.models.providers.stub.models = [{ id: "m", cost: { input: 1, output: 10 } }]),
    script: (request) => ({
      usage,
      ...(said(request) === "go" && !request.lastToolResult ? spawn('find 100% of "it"') : { text: answer(request) }),
    }),
  });
  const { runId, sessionKey } = await yard.call("chat.send", { text: "go" });
  await yard.idle();

  const { run, tree } = await yard.call("runs.get", { id: runId });
  expect(run).toMatchObject({
    result: "re: go",
    steps: 2,
    tokens: 2200,
    tree: { runs: 3, live: 0, usd: expect.closeTo(0.008) },
  });
  expect(tree.map(({ kind }) => kind)).toEqual(["turn", "child", "wake"]);
  expect(await yard.call("runs.list", { limit: 1, before: tree[2]!.id })).toEqual([tree[1]]);
  expect(await yard.call("runs.list", { rootsOnly: true, status: "succeeded" })).toEqual([tree[0]]);

  const transcript = await yard.call("sessions.transcript", { sessionKey, runId });
  expect(transcript.map(({ role }) => role)).toEqual(["assistant", "tool", "assistant", "user"]);
  expect(await yard.call("sessions.transcript", { sessionKey, before: transcript[2]!.id })).toEqual([transcript[3]]);
  expect(await yard.call("sessions.list", { search: '100% OF "it' })).toHaveLength(2);
  for (const search of ["1%it", "role", "user"]) expect(await yard.call("sessions.list", { search })).toEqual([]);
  expect(await yard.call("usage.report", { utcOffset: 0 })).toContainEqual(
    expect.objectContaining({
      day: new Date(run.createdAt).toISOString().slice(0, 10),
      agentId: "main",
      model: "stub/m",
    }),
  );
});

test("the operator's chat takes and gives files, and can be stopped with its children", async () => {
  await using yard = await startYard({
    script(request) {
      if (taskOf(request) || request.toolResults.length === 2) return never;
      return request.lastToolResult
        ? spawn("stuck")
        : call("message", { media: /saved as ([^⟧]+)/.exec(request.text)![1] });
    },
  });
  await yard.call("chat.send", {
    text: "here",
    files: [{ name: "a.txt", mediaType: "text/plain", base64: btoa("content") }],
  });
  await asked(yard, (request) => !!taskOf(request));

  expect((await yard.call("chat.stop", {})).cancelled).toHaveLength(2);
  const { messages, liveRunIds } = await yard.call("chat.history", {});
  expect([messages.map(({ kind }) => kind), liveRunIds]).toEqual([["file", "notice"], []]);
  expect((await yard.call("files.get", { agentId: "main", path: messages[0]!.text })).text).toBe("content");
});

test("workspace files are saved only over the version that was read, inside the workspace, and show no secret", async () => {
  await using yard = await startYard();
  const soul = { agentId: "main", path: "SOUL.md" };
  const { version } = await yard.call("files.get", soul);
  await yard.call("files.set", { ...soul, text: "first", baseVersion: version });
  await expect(yard.call("files.set", { ...soul, text: "second", baseVersion: version })).rejects.toMatchObject({
    code: "conflict",
  });
  expect(readFileSync(join(yard.workspace(), "SOUL.md"), "utf8")).toBe("first");

  symlinkSync(yard.home, join(yard.workspace(), "link"));
  for (const path of ["../../../gateway.token", "link/gateway.token"]) {
    await expect(yard.call("files.get", { agentId: "main", path })).rejects.toThrow("outside the workspace");
  }
  put(yard.workspace(), "leak", BOT_TOKEN);
  const leak = await yard.call("files.get", { agentId: "main", path: "leak" });
  expect(leak.text).toBe("[redacted]");
  await expect(
    yard.call("files.set", { ...soul, path: "leak", text: leak.text!, baseVersion: leak.version }),
  ).rejects.toThrow("secret");
});
