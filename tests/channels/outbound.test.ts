import { eventually, gate } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { put } from "../home.fixture.ts";
import { answer, asked, call, never, said } from "../scripts.ts";
import { channelsOr, sees, stage, texts } from "./stage.ts";

describe.each(channelsOr("discord"))("%s", (channel) => {
  test("a long answer arrives in order, in the platform's markup, with its code blocks whole", async () => {
    const lines = Array.from({ length: 500 }, (_, index) => `if (a${index} < b && c > 1) "🚂";`);
    const markdown = `Some **bold** and a <tag>.\n\n\`\`\`js\n${lines.join("\n")}\n\`\`\`\n\nThe end.`;
    await using on = await stage(channel, { script: () => markdown });
    on.ada.say("go");
    await sees(on.ada, "The end.");

    const shown = on.ada.shown();
    expect(shown.length).toBeGreaterThan(3);
    expect(shown[0]).toMatchObject({ bold: ["bold"], text: expect.stringContaining("Some bold and a <tag>.") });
    expect(shown.flatMap((message) => message.code).flatMap((code) => code.trim().split("\n"))).toEqual(lines);
  });

  test("a model's text pings no crowd, in a draft or in the answer", async () => {
    const held = gate();
    await using on = await stage(channel);
    on.yard.model.script = () => ({ text: [`Listen ${on.platform.crowdMentions} all`, held.opened, " of you"] });
    on.group.say("go", { mention: true });
    await sees(on.group, "Listen");
    held.open();
    await sees(on.group, "of you");

    expect(on.platform.pings()).toEqual([]);
  });

  test("a slow answer grows in one message, through a rate limit, and ends whole", async () => {
    const [second, third] = [gate(), gate()];
    await using on = await stage(channel, {
      script: () => ({ text: ["One", second.opened, " two", third.opened, " three."] }),
    });
    const { ada, yard } = on;
    ada.say("go");
    await sees(ada, "One");
    const limit = ada.rateLimit("edit", 3);
    second.open();
    await limit.struck();
    third.open();
    await yard.idle();

    expect(ada.shown()).toMatchObject([{ text: "One two three.", drafts: ["One …"] }]);
    expect(limit.refusals()).toBe(1);
  });

  test("after a crash or a stop, no frozen draft is left", async () => {
    await using on = await stage(channel, { script: () => ({ text: "Half", interrupt: "stall" }) });
    const { ada, yard } = on;
    const draftIsStored = async (count: number) =>
      ada.shown().length === count && (await yard.call("deliveries.list", {})).length === 0;
    ada.say("one");
    await eventually("the first draft", () => draftIsStored(1));
    await yard.crash();
    yard.model.script = (request) => (said(request) === "one" ? "Whole." : { text: "Half", interrupt: "stall" });
    await yard.start();
    await sees(ada, "Whole.");
    await on.ready();

    ada.say("two");
    await eventually("the second draft", () => draftIsStored(2));
    ada.command("/stop");
    await yard.idle();
    expect(texts(ada).filter((text) => !text.startsWith("/"))).toEqual(["Whole.", "(Stopped.)", "Stopped."]);
  });

  test("a chat that must wait delays no other, and is asked once", async () => {
    await using on = await stage(channel);
    const { ada, bob } = on;
    const limit = ada.rateLimit("send", 600);
    ada.say("limited");
    await limit.struck();
    bob.say("free");
    await sees(bob, "re: free");

    expect([texts(ada), limit.refusals()]).toEqual([[], 1]);
    expect(await on.yard.call("deliveries.list", {})).toContainEqual(
      expect.objectContaining({ status: "pending", text: "re: limited" }),
    );
  });

  test.each(["cut", "withhold"] as const)("a send whose response is lost (%s) is settled, or marked", async (how) => {
    await using on = await stage(channel);
    const { ada, yard } = on;
    const lost = ada.loseResponse(how);
    ada.say("one");
    await sees(ada, "re: one");
    if (how === "withhold") {
      await yard.crash();
      lost.lift();
      await yard.start();
    }
    await yard.idle();

    expect(texts(ada)).toEqual(channel === "telegram" ? ["re: one", "↻ re: one"] : ["re: one"]);
    expect(await yard.call("deliveries.list", {})).toEqual([]);
  });

  test("what cannot be delivered stays visible, holds nothing up, and can be retried", async () => {
    await using on = await stage(channel);
    const { ada, yard } = on;
    const block = ada.forbid();
    ada.say("one");
    await block.struck();
    await yard.idle();
    block.lift();
    ada.say("two");
    await sees(ada, "re: two");
    await yard.idle();

    const undelivered = await yard.call("deliveries.list", {});
    expect(undelivered).toMatchObject([{ status: "failed", text: "re: one" }]);
    await yard.call("deliveries.retry", { id: undelivered[0]!.id });
    await yard.idle();
    expect(texts(ada)).toEqual(["re: two", "re: one"]);
  });

  test("the message tool sends a file, which may be the whole answer", async () => {
    await using on = await stage(channel, {
      script: (request) => (request.lastToolResult ? "NO_REPLY" : call("message", { media: "report.txt" })),
    });
    put(on.yard.workspace(), "report.txt", "the report");
    on.thread.say("send it", { mention: true });
    await asked(on.yard);
    await on.yard.idle();

    const files = on.thread
      .shown()
      .map((message) => message.files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]));
    expect(files).toEqual([[["report.txt", "the report"]]]);
  });

  test("commands are answered in mid-turn, and a stop frees the session without dropping what waited", async () => {
    await using on = await stage(channel, {
      script: (request) => (said(request) === "hang" ? never : answer(request)),
    });
    const { ada, platform, yard } = on;
    ada.say("hang");
    const hanging = await asked(yard);
    ada.say("hello?");
    await on.fateOf("hello?");
    ada.command("/status");
    expect((await sees(ada, "Turn: running")).text).toContain("1 message");
    // Slack gives bots no sign of typing in an ordinary chat.
    if (channel !== "slack") await eventually("typing", () => ada.typings());

    ada.command("/stop");
    await sees(ada, "not answered 1 waiting message");
    await eventually("the call to be cut", () => hanging.aborted);
    ada.say("next");
    await sees(ada, "re: next");
    expect(yard.model.requests.map((request) => request.text)).toEqual([
      expect.any(String),
      expect.stringMatching(/hang[^]*hello\?[^]*next/),
    ]);

    // Slack takes its commands from the manifest.
    if (channel === "slack") return;
    ada.command("/help");
    const { text } = await sees(ada, "List the commands");
    expect(platform.registeredCommands()).toEqual(text.match(/(?<=^\/)\w+/gm));
  });

  test("a button counts once, and only for the person whom it was offered to", async () => {
    await using on = await stage(channel);
    const { group } = on;
    group.command("/think");
    const offer = await sees(group, "Choose with /think");
    expect(offer.buttons).toEqual(["off", "minimal", "low", "medium", "high", "default"]);
    await on.yard.idle();

    expect(await group.press(offer.id, "off", "bob")).toContain("not yours");
    const limit = group.rateLimit("edit", 2);
    expect(await group.press(offer.id, "high")).toBe("Done.");
    await limit.struck();
    expect(await group.press(offer.id, "low")).toContain("has been made");
    expect(await sees(group, "Thinking is now high.")).toMatchObject({ id: offer.id, buttons: [] });
  });
});
