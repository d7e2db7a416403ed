import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { PIXEL_PNG, withAgents } from "../home.fixture.ts";
import { answer, asked, said } from "../scripts.ts";
import { channelsOr, sees, stage, texts } from "./stage.ts";

const photo = (name: string) => ({ name, mediaType: "image/png", bytes: PIXEL_PNG });
const document = (text: string) => ({ name: "notes.txt", mediaType: "text/plain", bytes: Buffer.from(text) });

describe.each(channelsOr("slack"))("%s", (channel) => {
  test("a thread inherits its group's binding, and each conversation keeps its own answers and history", async () => {
    await using on = await stage(channel, {
      script: (request) => `${request.model} ${answer(request)} of ${request.messages.length}`,
      config(config, platform, yard) {
        withAgents({ ops: {} })(config, yard);
        config.bindings = [{ agentId: "ops", match: { channel, peer: platform.group.peer } }];
      },
    });
    const { ada, group, thread, yard } = on;
    ada.say("direct", { twice: true });
    group.say("group", { mention: true, twice: true });
    thread.say("thread", { mention: true });
    await on.fateOf("thread");
    await yard.idle();

    expect([ada, group, thread].map(texts)).toEqual([
      ["m re: direct of 1"],
      ["ops re: group of 1"],
      ["ops re: thread of 1"],
    ]);
    expect(yard.model.requests).toHaveLength(3);
  });

  test("in a group the model learns who said what, and `why` names the setting behind each silence", async () => {
    await using on = await stage(channel, { account: { historyLimit: 2 } });
    const { group, platform, yard } = on;
    for (const text of ["too old", "lunch at noon", "make it one"]) group.say(text, { from: "bob" });
    group.say("beep", { from: "robot", mention: true });
    platform.unlistedGroup.say("elsewhere", { mention: true });
    await on.fateOf("elsewhere");
    group.say("when is lunch?", { mention: true });
    await sees(group, "re: when is lunch?");

    expect(yard.model.requests.map((request) => request.text)).toEqual([
      expect.stringMatching(
        /^⟦[^\n]*"Bob"[^\n]*not addressed to you⟧\nlunch at noon\n⟦.*⟧\nmake it one\n⟦.*"Ada".*⟧\nwhen is lunch\?$/,
      ),
    ]);
    expect((await yard.cli("why", "lunch at")).stdout).toMatch(/does not mention the bot[^]*requireMention/);
    expect((await on.fateOf("elsewhere")).setting).toMatch(/\.(groups|channels|guilds)/);
    expect((await on.fateOf("beep")).setting).toBe(`channels.${channel}.allowBots`);
    await yard.idle();
    expect(await on.fateOf("when is")).toMatchObject({
      run: { status: "succeeded" },
      deliveries: [{ status: "sent" }],
    });
  });

  test("replies carry their quote, edits are read, and a forwarded command is only words", async () => {
    await using on = await stage(channel);
    const { ada, yard } = on;
    const first = ada.say("tea at five");
    await sees(ada, "re: tea at five");
    ada.edit(first, "tea at six");
    expect((await asked(yard, (request) => said(request) === "tea at six")).lastUserText).toContain("an edit");
    await sees(ada, "re: tea at six");

    ada.say("is that right?", { replyTo: first });
    expect((await asked(yard, (request) => request.lastUserText.includes("is that right?"))).lastUserText).toContain(
      "tea at",
    );
    await sees(ada, "is that right?");

    ada.say("/new", { forwarded: true });
    const forwarded = await asked(yard, (request) => request.lastUserText.includes("/new"));
    expect(forwarded.text).toContain("tea at five");
  });

  test("messages and an album that arrive during a slow turn all reach the model in order, the album as one", async () => {
    const held = gate();
    await using on = await stage(channel, { script: (request) => held.opened.then(() => answer(request)) });
    const { ada, yard } = on;
    ada.say("slow");
    await asked(yard);
    for (const text of ["m1", "m2"]) ada.say(text);
    ada.say("album", { files: ["a.png", "b.png", "c.png"].map(photo) });
    for (const text of ["m3", "m4"]) ada.say(text);
    await eventually("all to be passed on", async () => (await on.fateOf("m4")).run);
    held.open();
    await yard.idle();

    expect(texts(ada)).toEqual(["re: slow", "re: m4"]);
    const last = yard.model.requests.at(-1)!.messages.at(-1)!;
    expect(last.text.match(/^(m\d|album|⟦Attached)/gm)?.join()).toBe("m1,m2,⟦Attached,⟦Attached,⟦Attached,album,m3,m4");
    expect(last.images).toHaveLength(3);
  });

  test("a document is saved for its sender, a voice note is transcribed, and a large file is refused", async () => {
    await using on = await stage(channel, {
      account: { mediaMaxMb: 1 },
      config: (config) => (config.tools = { media: { audio: { model: "stub/m" } } }),
    });
    const { ada, yard } = on;
    yard.model.transcribe = () => "call me back";
    ada.say("see this", { files: [document("the content")] });
    const path = /saved as ([^⟧,]+)/.exec((await asked(yard)).text)![1]!;
    expect(path).toMatch(new RegExp(`^people/${channel}-\\w+/inbox/.*notes.txt$`));
    expect(readFileSync(join(yard.workspace(), path), "utf8")).toBe("the content");

    ada.say("", { files: [{ name: "voice.ogg", mediaType: "audio/ogg", bytes: Buffer.from("OggS"), isVoice: true }] });
    await asked(yard, (request) => request.lastUserText.includes("call me back"));

    ada.say("", { files: [document("x".repeat(1_100_000))] });
    await sees(ada, "larger than the limit of 1 MB");
  });

  test("a download that always fails is reported after a few tries, and the text behind it is answered", async () => {
    await using on = await stage(channel);
    const { ada, yard } = on;
    ada.say("", { files: [{ ...document("x"), broken: true }] });
    ada.say("behind it");
    await on.fateOf("behind it");
    await yard.restart();
    await yard.idle();

    expect(texts(ada)).toEqual([
      expect.stringMatching(/notes\.txt.*(could not be fetched|interrupted)/),
      "re: behind it",
    ]);
  });

  test("what is written while the gateway is down is answered, once", async () => {
    await using on = await stage(channel);
    const { ada, thread, yard } = on;
    const write = (text: string) => [ada.say(text), thread.say(text, { mention: true })];
    write("before");
    await Promise.all([sees(ada, "before"), sees(thread, "before")]);
    await yard.idle();
    await yard.crash();
    write("meanwhile");
    await yard.start();
    await Promise.all([sees(ada, "meanwhile"), sees(thread, "meanwhile")]);
    await on.ready();
    await yard.idle();

    expect([ada, thread].map(texts)).toEqual(Array(2).fill(["re: before", "re: meanwhile"]));
  });

  test("a lost connection turns health bad and names a remedy, and nothing written meanwhile is missed", async () => {
    await using on = await stage(channel);
    const { ada, platform, yard } = on;
    ada.say("before");
    await sees(ada, "re: before");
    await yard.idle();

    const outage = platform.goDown();
    await eventually("/readyz to fail", async () => (await fetch(`${yard.gateway.url}/readyz`)).status === 503);
    expect((await yard.call("status", {})).channels).toMatchObject([
      { state: "reconnecting", problem: expect.any(String) },
    ]);
    ada.say("meanwhile");
    outage.lift();
    await sees(ada, "re: meanwhile");
    await on.ready();
  });

  test("a stranger must pair, which opens the direct chat and no group", async () => {
    await using on = await stage(channel, { account: { dmPolicy: "pairing", allowFrom: [], groupPolicy: "disabled" } });
    const { ada, group, yard } = on;
    ada.say("hello");
    const { code } = await eventually("a request", async () => (await yard.call("pairing.list", {}))[0]);
    await sees(ada, code);
    await yard.call("pairing.approve", { channel, code });
    group.say("in the group", { mention: true });
    ada.say("again");
    await sees(ada, "re: again");

    expect((await on.fateOf("in the group")).setting).toBe(`channels.${channel}.groupPolicy`);
    expect(yard.model.requests).toHaveLength(1);
  });

  test("a bot that is allowed gets five turns, and more only after a person speaks", async () => {
    await using on = await stage(channel, {
      account: { allowBots: true },
      config: (config) => (config.messages = { queue: { mode: "followup" } }),
    });
    const { group, yard } = on;
    for (let count = 1; count <= 6; count++) group.say(`beep ${count}`, { from: "robot", mention: true });
    group.say("a person speaks");
    group.say("beep 7", { from: "robot", mention: true });
    await asked(yard, (request) => said(request) === "beep 7");

    expect(yard.model.requests.map(said)).toEqual([1, 2, 3, 4, 5, 7].map((count) => `beep ${count}`));
    expect((await on.fateOf("beep 6")).fate).toContain("until a person speaks");
  });
});
