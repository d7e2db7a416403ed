import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { discordRefusal, eventually, serve } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { startBench } from "./bench.fixture.ts";
import { FREE_STARTS, spendIdentify } from "./identify-budget.ts";

const passing = (words) => ({ isFinal: false, message: expect.stringContaining(words) });
const closed = ({ gateway }) => eventually("the socket to close", () => gateway.openSockets === 0);

async function startProxy() {
  const targets = [];
  const proxy = await serve((_request, _body, response) => void response.writeHead(405).end());
  proxy.server.on("connect", (request, near) => {
    targets.push(request.url);
    const far = connect(Number(request.url.split(":")[1]), "127.0.0.1", () => {
      near.write("HTTP/1.1 200 OK\r\n\r\n");
      near.pipe(far).pipe(near);
    });
    for (const socket of [near, far])
      socket.on("error", () => {}).on("close", () => [near, far].map((one) => one.destroy()));
  });
  return { url: proxy.url, targets, [Symbol.asyncDispose]: () => proxy.close() };
}

test.each([
  ["is asked to reconnect", (gateway) => gateway.askToReconnect()],
  ["is cut", (gateway) => gateway.drop()],
  ["is closed with 4000", (gateway) => gateway.drop(4000)],
])("a socket that %s resumes, and misses nothing", async (_how, interrupt) => {
  await using bench = await startBench();
  const { gateway } = bench.server;
  const listening = await bench.connect();
  interrupt(gateway);
  bench.discord.group.say("meanwhile");
  await eventually("the resume", () => gateway.resumes === 1);
  bench.discord.group.say("after");
  await bench.heard("after");

  expect(bench.texts()).toEqual(["meanwhile", "after"]);
  expect(gateway.identifies).toBe(1);
  expect(await listening.stop()).toBeUndefined();
});

test("a quiet socket stays, and one that stops answering heartbeats is closed", async () => {
  await using bench = await startBench();
  const { gateway } = bench.server;
  gateway.heartbeatMs = 750;
  const listening = await bench.connect();
  await eventually("heartbeats", () => gateway.heartbeats >= 2);
  expect(gateway.isConnected).toBe(true);
  gateway.hang();

  expect(await listening.ended).toMatchObject(passing("heartbeats"));
  await closed(bench.server);
});

test.each([
  ["refused", (gateway) => (gateway.admission = "refuse"), 20_000, "503"],
  ["never answered", (gateway) => (gateway.admission = "ignore"), 50, "no answer in time"],
  ["of a forgotten session", (gateway) => gateway.forgetSessions(), 20_000, "session was refused"],
])("a resume that is %s ends listening", async (_how, spoil, resumeMs, words) => {
  await using bench = await startBench({ resumeMs });
  const listening = await bench.connect();
  spoil(bench.server.gateway);
  bench.server.gateway.drop();

  expect(await listening.ended).toMatchObject(passing(words));
  await closed(bench.server);
});

test.each([4007, 4009])("close code %i needs a new session", async (code) => {
  await using bench = await startBench();
  const listening = await bench.connect();
  bench.server.gateway.drop(code);

  expect(await listening.ended).toMatchObject(passing(String(code)));
  expect(bench.server.gateway.resumes).toBe(0);
});

test("a socket that keeps dropping is left to the gateway's backoff", async () => {
  await using bench = await startBench();
  const { gateway } = bench.server;
  const listening = await bench.connect();
  for (let resumes = 1; resumes <= 5; resumes += 1) {
    gateway.drop(4000);
    await eventually("the resume", () => gateway.resumes === resumes);
  }
  gateway.drop(4000);

  expect(await listening.ended).toMatchObject(passing("keeps dropping"));
});

test("a missing intent and a bad token are final, and name the remedy", async () => {
  await using bench = await startBench();
  const final = (pattern) => ({ isFinal: true, message: expect.stringMatching(pattern) });
  const refusal = bench.discord.refuseIntent();
  expect(await bench.listen().ended).toMatchObject(final(/Message Content.*developer portal/));
  expect(bench.gateway.identity).toBeUndefined();
  refusal.lift();

  const listening = await bench.connect();
  bench.server.gateway.drop(4004);
  expect(await listening.ended).toMatchObject(final(/4004.*Reset Token/));

  bench.connection.token = "wrong";
  expect(await bench.listen().ended).toMatchObject(final(/401.*Reset Token/));
});

test("an address for the socket that cannot be used is a failure, not a crash", async () => {
  await using bench = await startBench();
  bench.server.gateway.url = "nonsense";

  expect(await bench.listen().ended).toMatchObject(passing("did not open"));
});

test.each(["admit", "ignore"] as const)("a stopped adapter stays stopped (the server does: %s)", async (admission) => {
  await using bench = await startBench();
  const { gateway } = bench.server;
  gateway.admission = admission;
  const listening = bench.listen();
  await eventually("a socket", () => gateway.attempts === 1);

  expect(await listening.stop()).toBeUndefined();
  await closed(bench.server);
  // Left to itself, the SDK comes back after half a second.
  await sleep(700);
  expect(gateway.attempts).toBe(1);
});

test("a crash loop is slowed across restarts, and ordinary restarts are not", async () => {
  await using bench = await startBench();
  for (let starts = 0; starts < FREE_STARTS - 3; starts += 1) await spendIdentify(bench.gateway.marks);
  for (let starts = 0; starts < 3; starts += 1) await (await bench.connect()).stop();

  const error = await bench.listen().ended;
  expect(error).toMatchObject(passing("reset its token"));
  expect(error.retryAfterMs).toBeGreaterThan(0);
  expect(bench.server.gateway.identifies).toBe(3);
});

test("Discord's last few sessions of the day are not used", async () => {
  await using bench = await startBench();
  bench.server.rest.sessionsADay = 5;

  expect(await bench.listen().ended).toMatchObject({ retryAfterMs: 3_600_000 });
  expect(bench.server.gateway.attempts).toBe(0);
});

test("commands that cannot be registered are reported, and messages still arrive", async () => {
  await using bench = await startBench();
  bench.server.fail(/commands$/, discordRefusal(403, 50001, "Missing Access"));
  await bench.connect();
  bench.discord.group.say("hello");

  await bench.heard("hello");
  expect(await eventually("a warning", () => bench.gateway.warnings[0])).toContain("slash commands");
});

test.each([
  ["", 2],
  ["example.org,127.0.0.1", 0],
])("with NO_PROXY=%s, %i sockets go through the proxy", async (noProxy, count) => {
  await using proxy = await startProxy();
  await using bench = await startBench();
  bench.gateway.proxy = { http: proxy.url.replace("http://", ""), noProxy };
  const listening = await bench.connect();
  bench.server.gateway.askToReconnect();
  await eventually("the resume", () => bench.server.gateway.resumes === 1);
  bench.discord.group.say("hello");
  await bench.heard("hello");
  await listening.stop();

  expect(proxy.targets).toEqual(Array(count).fill(new URL(bench.server.apiUrl).host));
  await closed(bench.server);
});

test("a proxy that refuses is named", async () => {
  await using proxy = await startProxy();
  await using bench = await startBench();
  await proxy[Symbol.asyncDispose]();
  bench.gateway.proxy = { http: proxy.url };

  expect(await bench.listen().ended).toMatchObject(passing("HTTPS_PROXY"));
});
