import { eventually, gate, startTelegramPlatform, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { channelsOr, sees, stage, texts } from "./channels/stage.ts";
import { CAN_FILL, fillDisk, HAS_BUBBLEWRAP, runOnFullDisk } from "./full-disk.fixture.ts";
import { answer, asked } from "./scripts.ts";

const HOOK_TOKEN = "shared-hook-token-0123456789";
const problem = async (yard: Yard) => (await yard.call("status", {})).store.problem;

describe.runIf(CAN_FILL)("on a full disk", () => {
  test("nothing is acknowledged, health is bad, and all is answered once there is room", async () => {
    await using yard = await startYard({
      store: "sqlite",
      script: answer,
      config: (config) => (config.hooks = { enabled: true, token: HOOK_TOKEN }),
    });
    const { url, token } = yard.gateway;
    const post = async (path: string, bearer: string, body: object) => {
      const headers = { authorization: `Bearer ${bearer}`, "content-type": "application/json" };
      return (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).status;
    };
    await yard.bot.polled();
    const makeRoom = fillDisk(yard);

    yard.user(1).says("one");
    expect(await eventually("the store to fail", () => problem(yard))).toMatch(/cannot write.*disk/);
    await expect(yard.call("chat.send", { text: "refused" })).rejects.toMatchObject({ code: "unavailable" });
    const messages = [{ role: "user", content: "refused" }];
    expect(await post("/v1/chat/completions", token, { model: "switchyard/main", messages })).toBe(503);
    for (let call = 0; call < 12; call++)
      expect(await post("/hooks/agent", HOOK_TOKEN, { message: "refused" })).toBe(503);
    expect((await fetch(`${url}/readyz`)).status).toBe(503);
    expect(yard.bot.updates.unconfirmed).toHaveLength(1);

    makeRoom();
    await yard.idle();
    expect(yard.user(1).received()).toEqual(["re: one"]);
    expect(yard.model.requests).toHaveLength(1);
    await eventually("readiness", async () => (await fetch(`${url}/readyz`)).ok);
    expect(await yard.stop()).toBe(0);
    expect(yard.log().match(/A webhook call could not be stored/g)).toHaveLength(6);
    expect(yard.log()).toContain("(and 7 more like it)");
  });

  test.each(channelsOr("slack"))("a message on %s is answered once there is room", async (channel) => {
    await using scene = await stage(channel, { store: "sqlite" });
    const { yard, ada } = scene;
    ada.say("one");
    await sees(ada, "re: one");
    await yard.idle();
    const makeRoom = fillDisk(yard);

    ada.say("two");
    await eventually("the store to fail", () => problem(yard));
    makeRoom();

    await sees(ada, "re: two");
    await yard.idle();
    expect(texts(ada)).toEqual(["re: one", "re: two"]);
  });

  test("a platform's webhook is asked to send again", async () => {
    let origin = "";
    await using telegram = await startTelegramPlatform({ webhook: { gatewayUrl: () => origin } });
    await using yard = await startYard({
      store: "sqlite",
      config: (config) => (config.channels.telegram = telegram.config()),
    });
    origin = yard.gateway.url;
    await telegram.connected();
    await eventually("readiness", async () => (await yard.call("status", {})).ready);
    const makeRoom = fillDisk(yard);

    telegram.direct("ada").say("one");
    await eventually("the refusal", () => yard.log().includes("the platform is asked to send it again"));
    makeRoom();

    await sees(telegram.direct("ada"), "one");
    expect(yard.model.requests).toHaveLength(1);
  });

  // It may have to wait for a lease to run out.
  test("an answer too large for the room left is not bought again and again", async () => {
    const filled = gate();
    const long = "word ".repeat(40_000);
    await using yard = await startYard({ store: "sqlite", script: () => filled.opened.then(() => long) });
    const { runId } = await yard.call("chat.send", { text: "one" });
    await asked(yard);
    const makeRoom = fillDisk(yard, 200_000);
    filled.open();

    await eventually("the store to fail", () => problem(yard));
    await expect(yard.call("gateway.resume", {})).rejects.toThrow("cannot write");
    expect(yard.model.requests).toHaveLength(1);
    makeRoom();

    const hasSucceeded = async () =>
      (await yard.call("runs.list", {})).find(({ id }) => id === runId)?.status === "succeeded";
    await eventually("the run to succeed", hasSucceeded, 80_000);
    expect(yard.model.requests).toHaveLength(1);
    expect((await yard.call("status", {})).abandonedJobs).toBe(0);
  });
});

// 33,000 bytes let the store open, so the start fails at a later step.
test.skipIf(!HAS_BUBBLEWRAP)("a start or a backup on a disk that is full, or nearly, says so", async () => {
  await using yard = await startYard({ store: "sqlite" });
  await yard.stop();

  for (const spareBytes of [0, 33_000]) {
    for (const args of [["start"], ["backup", "backup.tar.gz"]]) {
      const { status, stderr } = runOnFullDisk(yard, spareBytes, args);
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/disk.* is full.*make room/i) });
    }
  }
});
