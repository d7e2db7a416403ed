import { eventually, SLACK, sendJson, serve, signSlackRequest } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { Bench, markdown } from "./slack.fixture.ts";

const PATH = "/slack/events";
const HTTP = { events: { mode: "http", signingSecret: SLACK.signingSecret, path: PATH } } as const;

/** Serves the adapter's handler as the gateway does, and tells Slack where. */
async function expose({ gateway, slack }: Bench) {
  const port = await serve(async ({ headers }, body, response) => {
    const answer = await gateway.webhooks.get(PATH)!({ headers, body }).catch(() => ({ status: 503, body: {} }));
    sendJson(response, answer.status, answer.body ?? {});
  });
  onTestFinished(() => port.close());
  slack.webhooks.url = port.url + PATH;
  return (request: RequestInit) => fetch(port.url + PATH, { method: "POST", ...request });
}

test("events, commands and presses arrive on one path", async () => {
  await using bench = await Bench.listening({}, HTTP);
  const post = await expose(bench);
  const { workspace, webhooks, sockets } = bench.slack;
  const verification = await post(signSlackRequest(JSON.stringify({ type: "url_verification", challenge: "abc" })));
  expect(await verification.json()).toEqual({ challenge: "abc" });

  workspace.say(SLACK.general, "grüß dich");
  workspace.command(SLACK.general, "/stop");
  await bench.send(markdown("Go?", [{ id: "yes1", label: "Yes" }]));
  workspace.press(SLACK.general, bench.slack.shown(SLACK.general)[0]!.id, "Yes");

  await eventually("all answers", () => workspace.ephemerals.length === 1 && webhooks.statuses.length === 4);
  expect(webhooks.statuses).toEqual([200, 200, 200, 200]);
  expect(bench.texts()).toEqual(["grüß dich", "/stop"]);
  expect(sockets.opened).toBe(0);
});

test("forged, altered, stale and unsigned requests are refused, with one warning", async () => {
  await using bench = await Bench.listening({}, HTTP);
  const post = await expose(bench);
  const body = JSON.stringify({ event: { type: "message", channel: "D0ADA", user: "U0ADA", ts: "1.1", text: "hi" } });
  const requests = [
    signSlackRequest(body, { secret: "another" }),
    { ...signSlackRequest(body), body: body.replace("hi", "ho") },
    signSlackRequest(body, { at: Date.now() - 600_000 }),
    { body },
    signSlackRequest("not JSON"),
    signSlackRequest(body),
  ];
  const statuses = [];
  for (const request of requests) statuses.push((await post(request)).status);
  expect(statuses).toEqual([401, 401, 401, 401, 400, 200]);
  expect(bench.texts()).toEqual(["hi"]);
  expect(bench.gateway.warnings).toEqual([expect.stringMatching(/signingSecret/)]);
});

test("what could not be stored is not acknowledged, and is fetched on the next start", async () => {
  await using bench = await Bench.listening({}, HTTP);
  await expose(bench);
  bench.gateway.beforeCommit = () => Promise.reject(new Error("The disk is full"));
  bench.slack.workspace.say(SLACK.adaDirect, "hello");
  expect(await eventually("the answer", () => bench.slack.webhooks.statuses[0])).toBe(503);
  await bench.ended;

  bench.gateway.beforeCommit = async () => {};
  await bench.catchUp();
  expect(bench.texts()).toEqual(["hello"]);
});

test("an event that never reached the gateway is found by the next round of catching up", async () => {
  await using bench = await Bench.listening({ catchUpEveryMs: 20 }, HTTP);
  bench.slack.workspace.say(SLACK.adaDirect, "undelivered");
  expect((await bench.heard("undelivered")).sender.name).toBe("Ada");
});
