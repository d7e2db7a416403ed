import { eventually, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { PIXEL_PNG } from "../home.fixture.ts";
import { answer, asked, never, said } from "../scripts.ts";
import { sees, stage } from "./stage.ts";

test("what a stop leaves unread waits for its own sender's turn, and no other's", async () => {
  await using on = await stage("telegram", {
    script: (request) => (said(request) === "hang" ? never : answer(request)),
  });
  const { group, yard } = on;
  group.say("hang", { mention: true });
  await asked(yard);
  group.say("a request of Bob's", { mention: true, from: "bob" });
  group.command("/stop", "bob");
  group.say("hello", { mention: true });
  expect((await asked(yard, (request) => said(request) === "hello")).text).not.toContain("of Bob's");

  group.say("again", { mention: true, from: "bob" });
  expect((await asked(yard, (request) => said(request) === "again")).lastUserText).toContain("of Bob's");
});

test("a stop beside a busy thread says where to give it", async () => {
  await using on = await stage("slack", { script: () => never });
  on.thread.say("hang", { mention: true });
  await asked(on.yard);
  on.group.command("/stop");
  await sees(on.group, "another thread");

  on.thread.command("/stop");
  expect((await sees(on.thread, "Stopped")).text).toBe("Stopped.");
});

test("an album is taken whole wherever its mention is, and is not fetched without one", async () => {
  await using yard = await startYard({
    script: answer,
    config: (config) => (config.channels.telegram.groups = { "-55": {} }),
  });
  const group = yard.bot.group(-55);
  const mention = `@${yard.bot.username}`;
  const postPhoto = (album: string, rest = {}) =>
    group.post({
      from: { id: 1, is_bot: false, first_name: "Ada" },
      media_group_id: album,
      document: { ...yard.bot.files.add(PIXEL_PNG), file_name: "a.png" },
      ...rest,
    });
  postPhoto("quiet");
  postPhoto("quiet");
  await yard.idle();
  expect(yard.bot.calls("getFile")).toEqual([]);

  postPhoto("asked");
  postPhoto("asked", { caption: mention, caption_entities: [{ type: "mention", offset: 0, length: mention.length }] });
  const request = await eventually("the turn", () => yard.model.requests[0]);
  expect(request.messages[0]?.images).toHaveLength(2);
  expect(request.text.match(/not addressed to you/g)).toHaveLength(2);
});
