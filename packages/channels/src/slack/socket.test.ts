import { connect, type Socket } from "node:net";
import { eventually, gate, SLACK, serve } from "@switchyard/testkit";
import { EnvHttpProxyAgent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { Bench } from "./slack.fixture.ts";

const { adaDirect } = SLACK;

test("an event is acknowledged only once it is stored, and stopping resolves", async () => {
  await using bench = await Bench.listening();
  const { sockets, workspace } = bench.slack;
  const [entered, commit] = [gate(), gate()];
  bench.gateway.beforeCommit = () => (entered.open(), commit.opened);
  workspace.say(adaDirect, "hello");
  await entered.opened;
  // A round trip gives an early acknowledgement time to arrive.
  await bench.send({ text: "meanwhile", format: "plain", buttons: [] });
  expect(sockets.acknowledged).toEqual([]);
  commit.open();
  await eventually("the acknowledgements", () => sockets.unacknowledged.size === 0);

  expect(bench.gateway.identity).toBe("switchyard");
  await bench.stop();
  expect(await bench.ended).toBeUndefined();
});

test("a failed commit is not acknowledged, and nothing overtakes it", async () => {
  await using bench = await Bench.listening();
  bench.gateway.beforeCommit = async ([message]) => {
    if (message?.text === "first") throw new Error("The disk is full");
  };
  bench.slack.workspace.say(adaDirect, "first");
  bench.slack.workspace.say(adaDirect, "second");
  expect(await bench.ended).toMatchObject({ message: "The disk is full" });
  expect([bench.slack.sockets.acknowledged, bench.texts()]).toEqual([[], []]);

  bench.gateway.beforeCommit = async () => {};
  await bench.catchUp();
  expect([...new Set(bench.texts())]).toEqual(["first", "second"]);
});

test("a socket that stops answering pings is closed", async () => {
  await using bench = await Bench.start({ pongMs: 150 });
  void bench.listen();
  await eventually("the greeting", () => bench.gateway.identity);
  bench.slack.sockets.isSilent = true;
  expect(await bench.ended).toMatchObject({ message: expect.stringMatching(/stopped answering/), isFinal: false });
  await eventually("the socket to close", () => bench.slack.sockets.count === 0);
});

test("a socket that never greets is not taken for receiving", async () => {
  await using bench = await Bench.start({ answerMs: 300 });
  bench.slack.sockets.isSilent = true;
  expect(await bench.listen()).toMatchObject({ message: expect.stringMatching(/in time/) });
  expect(bench.gateway.identity).toBeUndefined();
});

test.each(["warning", "refresh_requested"])("after a routine %s it reconnects, and misses nothing", async (reason) => {
  await using bench = await Bench.listening();
  const { slack } = bench;
  const opening = slack.fail("apps.connections.open", { lose: "withhold" }, 1);
  slack.sockets.send({ type: "disconnect", reason });
  await opening.struck();
  slack.workspace.say(adaDirect, "in the gap");
  opening.lift();
  await bench.heard("in the gap");
  expect(slack.sockets.opened).toBe(2);
  await bench.stop();
  expect(await bench.ended).toBeUndefined();
});

test("Socket Mode being turned off is named", async () => {
  await using bench = await Bench.listening();
  bench.slack.sockets.send({ type: "disconnect", reason: "link_disabled" });
  expect(await bench.ended).toMatchObject({ message: expect.stringMatching(/Turn it on again/) });
});

test.each([
  [{ botToken: "xoxb-wrong" }, /invalid_auth.*botToken/],
  [{ events: { mode: "socket", appToken: SLACK.botToken } }, /not_allowed_token_type.*appToken.*connections:write/],
] as const)("a bad token is final and named: %j", async (connection, remedy) => {
  await using bench = await Bench.start({}, connection);
  expect(await bench.listen()).toMatchObject({ isFinal: true, message: expect.stringMatching(remedy) });
});

test("a refused connection passes on the wait that Slack asks for", async () => {
  await using bench = await Bench.start();
  bench.slack.fail("apps.connections.open", { status: 429, retryAfter: 30 });
  expect(await bench.listen()).toMatchObject({ isFinal: false, retryAfterMs: 30_000 });
});

test("odd frames and a dropped socket reach neither the console nor the process", async () => {
  const spies = (["debug", "info", "warn", "error"] as const).map((level) => vi.spyOn(console, level));
  onTestFinished(() => void vi.restoreAllMocks());
  await using bench = await Bench.listening();
  const { sockets, workspace } = bench.slack;
  for (const frame of [null, 7, { type: "events_api" }]) sockets.send(frame);
  workspace.emit(adaDirect, { type: "message", text: "no ts" });
  workspace.say(adaDirect, "odd", { attachments: "not a list" });
  await bench.heard("odd");
  sockets.drop();

  expect(await bench.ended).toMatchObject({ isFinal: false });
  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/skipped/)]);
  expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

test("calls and the socket follow the proxy, and a hung tunnel is cut", async () => {
  await using bench = await Bench.start({ pongMs: 1500 });
  const proxy = await serve((_request, _body, response) => void response.writeHead(405).end());
  const tunnels: { client: Socket; sent: string }[] = [];
  proxy.server.on("connect", (_request, client: Socket) => {
    const tunnel = { client, sent: "" };
    const upstream = connect(Number(new URL(bench.slack.apiUrl).port), "127.0.0.1");
    tunnels.push(tunnel);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.on("data", (data) => (tunnel.sent += data.toString("latin1")));
    client.on("end", () => client.destroy()).on("close", () => upstream.destroy());
    for (const socket of [client, upstream]) socket.on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  const direct = getGlobalDispatcher();
  const agent = new EnvHttpProxyAgent({ httpProxy: proxy.url, noProxy: "" });
  setGlobalDispatcher(agent);
  onTestFinished(async () => {
    setGlobalDispatcher(direct);
    await agent.destroy();
    await proxy.close();
  });
  bench.gateway.proxy = { http: proxy.url };

  void bench.listen();
  await eventually("the greeting", () => bench.gateway.identity);
  expect(tunnels.some(({ sent }) => sent.includes("POST /api/auth.test"))).toBe(true);
  const { client } = tunnels.find(({ sent }) => sent.includes("GET /link"))!;
  client.unpipe().resume();
  expect(await bench.ended).toMatchObject({ message: expect.stringMatching(/stopped answering/) });
  await eventually("the tunnel to close", () => client.destroyed);
});
