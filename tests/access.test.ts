import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { BOT_TOKEN, type ConfigEdit, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { put } from "./home.fixture.ts";
import { answer, useTool } from "./scripts.ts";
import { storedText } from "./store.fixture.ts";

const byDefault: ConfigEdit = ({ channels: { telegram } }) => {
  delete telegram.dmPolicy;
  delete telegram.allowFrom;
};

describe("strangers", () => {
  test("must pair; the first becomes the owner, a code works once, and a pairing can be revoked", async () => {
    await using yard = await startYard({ config: byDefault, script: answer });
    const [ada, bob] = [yard.user(1), yard.user(2)];
    for (const text of ["hello", "hello?"]) ada.says(text);
    bob.says("hello");
    await yard.idle();
    const requests = await yard.call("pairing.list", {});
    const codeOf = (id: string) => requests.find((request) => request.senderId === id)!.code;
    expect(ada.received()).toEqual([expect.stringContaining(codeOf("1"))]);
    expect(yard.model.requests).toEqual([]);

    const approve = (code: string) => yard.call("pairing.approve", { channel: "Telegram", code });
    expect(await approve(codeOf("1").toLowerCase())).toMatchObject({ senderId: "1", isOwner: true });
    expect(await approve(codeOf("2"))).toMatchObject({ senderId: "2", isOwner: false });
    await expect(approve(codeOf("1"))).rejects.toMatchObject({ code: "not_found" });
    await yard.restart();
    await yard.call("pairing.revoke", { channel: "telegram", senderId: "2" });
    ada.says("from ada");
    bob.says("from bob");
    await yard.idle();

    expect(ada.received().at(-1)).toBe("re: from ada");
    expect(yard.model.requests).toHaveLength(1);

    await yard.call("pairing.revoke", { channel: "telegram", senderId: "1" });
    const [again] = await yard.call("pairing.list", {});
    expect(await approve(again!.code)).toMatchObject({ senderId: "2", isOwner: false });
  });

  test("get at most three codes at a time", async () => {
    await using yard = await startYard({ config: byDefault });
    const strangers = [1, 2, 3, 4].map((id) => yard.user(id));
    for (const stranger of strangers) stranger.says("hello");
    await yard.idle();

    expect(strangers.map((stranger) => stranger.received().length)).toEqual([1, 1, 1, 0]);
    expect(yard.log()).toContain("3 other pairing requests");
  });

  test.each([
    [{ dmPolicy: "allowlist", allowFrom: [] }, "not in allowFrom"],
    [{ dmPolicy: "allowlist", allowFrom: [2] }, "not in allowFrom"],
    [{ dmPolicy: "disabled", allowFrom: [1] }, "dmPolicy is disabled"],
  ])("are refused before any model call under %j", async (rules, reason) => {
    await using yard = await startYard({ config: (config) => Object.assign(config.channels.telegram, rules) });
    yard.user(1).says("hello");
    await yard.idle();

    expect([yard.model.requests, yard.user(1).received()]).toEqual([[], []]);
    expect(yard.log()).toContain(reason);
  });
});

describe("the admin socket", () => {
  const socketUrl = (yard: Yard) => `${yard.gateway.url.replace("http", "ws")}/ws`;

  /** Sends the requests, and gives every frame that comes before the gateway hangs up. */
  async function framesFor(yard: Yard, ...requests: [method: string, params: unknown][]) {
    const socket = new WebSocket(socketUrl(yard), { headers: { "x-forwarded-for": "127.0.0.1" } });
    const frames: unknown[] = [];
    socket.on("message", (data: Buffer) => frames.push(JSON.parse(data.toString())));
    await once(socket, "open");
    await yard.call("chat.send", { text: "something to overhear" });
    await yard.idle();
    for (const [method, params] of requests) socket.send(JSON.stringify({ type: "req", id: method, method, params }));
    await once(socket, "close");
    return frames;
  }

  test("is on loopback, and still serves and tells nothing without the token", async () => {
    await using yard = await startYard();
    const unauthorized = [{ ok: false, error: { code: "unauthorized" } }];
    const send = ["chat.send", { text: "intruder" }] as [string, unknown];

    expect(new URL(yard.gateway.url).hostname).toBe("127.0.0.1");
    expect(await framesFor(yard, send)).toMatchObject(unauthorized);
    expect(await framesFor(yard, ["connect", {}], send)).toMatchObject(unauthorized);
    expect(await framesFor(yard, ["connect", { auth: { token: "wrong" } }], send)).toMatchObject(unauthorized);
    expect(yard.model.requests.filter((request) => request.text.includes("intruder"))).toEqual([]);
  });

  test("refuses a page from another origin", async () => {
    await using yard = await startYard();
    const foreign = new WebSocket(socketUrl(yard), { origin: "https://elsewhere.example" });
    await expect(once(foreign, "open")).rejects.toThrow("403");
  });

  test("names what is wrong with a request", async () => {
    await using yard = await startYard();
    await expect(yard.call("chat.send", { text: " " })).rejects.toThrow(/not valid[^]*text/);
    await expect(yard.call("chat.send", { text: "hi", agentId: "nobody" })).rejects.toThrow("The agents are: main");
  });
});

test("secrets reach no log, transcript, model or chat", async () => {
  const key = "stub-key-for-tests";
  await using yard = await startYard({ script: () => ({ error: { status: 401, message: `Wrong key ${key}` } }) });
  const secrets = [key, BOT_TOKEN, yard.gateway.token];
  put(yard.workspace(), "leak", secrets.join(" and "));
  const ada = yard.user(1);
  ada.says(`my token is ${BOT_TOKEN}`);
  await yard.idle();
  expect(await useTool(yard, 1, "read", { path: "leak" })).toContain(" and ");
  await yard.idle();
  await yard.stop();

  const store = await storedText(yard);
  const seen = [yard.log(), store, ...ada.received(), ...yard.model.requests.map((request) => request.rawBody)].join();
  expect(secrets.filter((secret) => seen.includes(secret))).toEqual([]);
  expect(statSync(join(yard.home, "gateway.token")).mode & 0o777).toBe(0o600);
});
