// The stand-in's conformance vocabulary, as the adapter meets it.
import { eventually, startTelegramPlatform } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { ADA, markdown, openAdapter } from "./bot.fixture.ts";

async function connect() {
  const platform = await startTelegramPlatform();
  onTestFinished(() => platform[Symbol.asyncDispose]());
  const { apiRoot, botToken } = platform.config() as { apiRoot: string; botToken: string };
  const adapter = openAdapter(apiRoot, { botToken });
  const ended = adapter.listen();
  await platform.connected();
  return { platform, ended, ...adapter };
}

test("an album arrives twice from a topic, and the answer shows there", async () => {
  const { platform, gateway, channel, controller, send } = await connect();
  const photo = { name: "a.jpg", mediaType: "image/jpeg", bytes: Uint8Array.from([1, 2, 3]) };
  platform.thread.say("look", { mention: true, files: [photo, photo], twice: true });
  await eventually("the copies", () => gateway.accepted.length === 4);
  expect(gateway.accepted.slice(2)).toEqual(gateway.accepted.slice(0, 2));
  const { address, attachments, route } = gateway.accepted[0]!;
  expect(route.parentPeer).toEqual(platform.thread.peer);
  expect([...(await channel.download(attachments[0]!, 9, controller.signal))]).toEqual([1, 2, 3]);

  await channel.showTyping(address, controller.signal);
  await send({ ...markdown(`**Hi** ${platform.crowdMentions}`), buttons: [{ id: "ok", label: "OK" }] }, { address });
  expect(platform.thread.shown()).toMatchObject([{ text: expect.stringContaining("@everyone"), bold: ["Hi"] }]);
  expect([platform.group.shown(), platform.pings(), platform.thread.typings()]).toEqual([[], [], 1]);
  expect(await platform.thread.press(platform.thread.shown()[0]!.id, "OK", "bob")).toBe("pressed ok");
});

test("the crowd mentions do ping when they are passed on as they are", async () => {
  const { platform } = await connect();
  const { apiRoot, botToken } = platform.config() as { apiRoot: string; botToken: string };
  const body = JSON.stringify({ chat_id: platform.group.peer.id, text: platform.crowdMentions });
  await (await fetch(`${apiRoot}/bot${botToken}/sendMessage`, { method: "POST", body })).text();
  expect(platform.pings()).toEqual(["@everyone", "@ada_example"]);
});

test("each fault shows as its kind of failure", async () => {
  const { platform, ended, send } = await connect();
  const address = { ...ADA, chatId: platform.group.peer.id };
  const outcomes = [];
  for (const start of [
    () => platform.group.rateLimit("send", 3600),
    () => platform.group.loseResponse("cut"),
    () => platform.group.forbid(),
  ]) {
    const fault = start();
    outcomes.push((await send("hi", { address })).kind);
    await fault.struck();
    fault.lift();
  }
  expect(outcomes).toEqual(["retry", "unknown", "refused"]);
  expect(platform.group.shown()).toHaveLength(1);

  platform.goDown();
  expect(await ended).toMatchObject({ isFinal: false, message: expect.stringContaining("502") });
});
