import { eventually, SLACK, serve } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { mayHaveToken } from "./files.ts";
import { LookUps } from "./look-ups.ts";
import { addressOf, Bench, MENTION, markdown, NEVER } from "./slack.fixture.ts";

const { general, adaDirect, ada, bob } = SLACK;

test("direct chats, group DMs, channels and threads give routing its facts", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  const directRoot = workspace.say(adaDirect, "direct");
  workspace.say(adaDirect, "direct thread", { thread_ts: directRoot });
  workspace.say(SLACK.groupDirect, "group");
  const root = workspace.say(general, "channel");
  workspace.say(general, "thread", { thread_ts: root, user: bob });

  expect(await bench.heard("direct")).toMatchObject({
    route: { channel: "slack", accountId: "default", peer: { kind: "direct", id: ada }, teamId: SLACK.team },
    address: addressOf(adaDirect),
    places: [],
    sender: { id: ada, name: "Ada" },
    messageId: directRoot,
  });
  expect(await bench.heard("direct thread")).toMatchObject({
    address: { threadId: directRoot },
    sessionThread: undefined,
  });
  expect((await bench.heard("group")).route.peer).toEqual({ kind: "group", id: SLACK.groupDirect });
  expect(await bench.heard("thread")).toMatchObject({
    route: { peer: { kind: "channel", id: general } },
    address: addressOf(general, root),
    sessionThread: root,
    places: [[general, "general", "#general"]],
    isAddressed: false,
  });
});

test.each([true, false])("a thread is addressed only under the bot's own root (parent named: %s)", async (isNamed) => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  const ours = workspace.say(general, "ours", { user: SLACK.botUser });
  const theirs = workspace.say(general, "theirs");
  workspace.say(general, "joining in", { user: SLACK.botUser, thread_ts: theirs });
  for (const [text, thread_ts] of [
    ["under ours", ours],
    ["under theirs", theirs],
  ] as const) {
    if (isNamed) workspace.say(general, text, { thread_ts });
    else workspace.emit(general, { type: "message", ts: workspace.nextTs(), user: ada, text, thread_ts });
  }
  expect((await bench.heard("under ours")).isAddressed).toBe(true);
  expect((await bench.heard("under theirs")).isAddressed).toBe(false);
});

test("a thread's root is quoted by a sender's first message there, and by their first addressed one", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  const thread_ts = workspace.say(general, "The deploy failed", { user: bob });
  for (const text of ["hm", "well", `${MENTION} /status`, `${MENTION} why?`, `${MENTION} and?`]) {
    workspace.say(general, text, { thread_ts });
  }
  workspace.say(general, "explain", { thread_ts: workspace.say(general, "42", { user: SLACK.botUser }) });

  expect((await bench.heard("explain")).quote?.text).toBe("42");
  const quote = { senderName: "Bob", text: "The deploy failed" };
  const heard = await Promise.all(["hm", "well", "why?", "and?"].map((text) => bench.heard(text)));
  expect(heard.map((message) => message.quote)).toEqual([quote, undefined, quote, undefined]);
});

test.each([{ lose: "withhold" }, { refuse: { error: "internal_error" } }] as const)(
  "a look-up of the root that meets %j costs only the quote",
  async (effect) => {
    await using bench = await Bench.listening({ lookUpMs: 20, answerMs: 80_000 });
    const { workspace, sockets } = bench.slack;
    const fault = bench.slack.fail("conversations.replies", effect);
    workspace.say(general, "why?", { thread_ts: workspace.say(general, "root") });
    await fault.struck();
    expect((await bench.heard("why?")).quote).toBeUndefined();
    await eventually("both acknowledgements", () => sockets.acknowledged.length === 2);
  },
);

test("a threadId cannot lead a send out of its conversation", async () => {
  await using bench = await Bench.start();
  await bench.send(markdown("hi"), { address: addressOf(general, `user:${bob}`) });
  expect(bench.slack.calls).toMatchObject([{ method: "chat.postMessage", args: { channel: general } }]);
});

test.each([[["message", "app_mention"]], [["app_mention", "message"]]] as const)(
  "%j are one message, and its link preview is none",
  async (events) => {
    await using bench = await Bench.listening();
    const { workspace } = bench.slack;
    const ts = workspace.say(SLACK.groupDirect, `${MENTION} look`, {}, { events: [...events], twice: true });
    workspace.unfurl(SLACK.groupDirect, ts);
    workspace.say(general, "end");
    await bench.heard("end");

    const copies = bench.gateway.accepted.slice(0, -1);
    expect(copies[0]).toMatchObject({ text: "look", isAddressed: true });
    expect(copies).toEqual(Array(4).fill(copies[0]));
  },
);

test("a real edit is passed on; our own messages and edits, previews and notices are not", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  const ts = workspace.say(general, "teh");
  workspace.edit(general, ts, { text: "the" });
  workspace.unfurl(general, ts);
  workspace.edit(general, workspace.say(general, "ours", { user: SLACK.botUser }), { text: "still ours" });
  workspace.say(general, "joined", { subtype: "channel_join" });
  workspace.say(general, "beep", { user: SLACK.robot });

  expect((await bench.heard("beep")).sender).toEqual({ id: SLACK.robot, name: "Robot", isBot: true });
  expect(bench.texts()).toEqual(["teh", "the", "beep"]);
  const [first, edit] = bench.gateway.accepted;
  expect(edit).toMatchObject({ isEdit: true, messageId: ts });
  expect(edit!.dedupeKey).not.toBe(first!.dedupeKey);
});

test.each([
  [`${MENTION}: ask <@${bob}> in <#C1|ops>`, "ask @Bob in #ops"],
  ["a &lt;b&gt; &amp;amp; &lt;@U0BOB&gt;", "a <b> &amp; <@U0BOB>"],
  [
    "<http://a.example|a.example> <https://b.example?x&amp;y|docs> <!here>",
    "a.example docs (https://b.example?x&y) @here",
  ],
  [`${MENTION} /stop`, "/stop"],
  [`${MENTION} /agentstatus`, "/status"],
])("%s reads as %s", async (written, read) => {
  await using bench = await Bench.listening();
  bench.slack.workspace.say(general, written);
  expect((await eventually("the message", () => bench.gateway.accepted[0])).text).toBe(read);
});

test("a shared message is a quote with words added, and otherwise a forward", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  workspace.say(general, "why?", { attachments: [workspace.share(SLACK.botUser, "Because")] });
  workspace.say(general, "", { attachments: [workspace.share(bob, `${MENTION} /reset`)] });
  expect(await bench.heard("why?")).toMatchObject({
    quote: { senderName: "switchyard", text: "Because" },
    isAddressed: true,
  });
  expect(await bench.heard("/reset")).toMatchObject({ forwardedFrom: "Bob", isAddressed: false });
});

test("a slow look-up keeps the order, and a name is asked for once", async () => {
  await using bench = await Bench.listening();
  const { slack } = bench;
  const slow = slack.intercept(({ args }) => (args.user === ada ? { lose: "withhold" } : undefined));
  slack.workspace.say(general, "first");
  slack.workspace.say(general, "second", { user: bob });
  slack.workspace.say(general, "third");
  await eventually("both look-ups", () => slack.calls.filter(({ method }) => method === "users.info").length === 2);
  slow.lift();
  await bench.heard("third");
  expect(bench.texts()).toEqual(["first", "second", "third"]);
  expect(slow.strikes()).toBe(1);
});

test.each([{ lose: "withhold" }, { refuse: { error: "missing_scope" } }] as const)(
  "a look-up that meets %j costs only the name",
  async (effect) => {
    await using bench = await Bench.listening({ lookUpMs: 20, answerMs: 80_000 });
    bench.slack.fail("users.info", effect);
    bench.slack.workspace.say(adaDirect, "hello");
    expect((await bench.heard("hello")).sender.name).toBe(ada);
    await eventually("the acknowledgement", () => bench.slack.sockets.acknowledged.length);
  },
);

test("the cache of names forgets those used longest ago", async () => {
  const names = new LookUps<string>(60_000, () => {});
  for (let n = 0; n < 1000; n++) names.set(`U${n}`, "kept");
  const nameOf = (id: string) => names.get(id, NEVER, async () => "asked");
  await nameOf("U0");
  names.set("U1000", "kept");
  expect(await nameOf("U0")).toBe("kept");
  expect(await nameOf("U1")).toBe("asked");
});

test("slash commands read as the gateway's own", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  workspace.command(general, "/model", "a&amp;b");
  workspace.command(adaDirect, "/agentstatus");
  workspace.command(general, "/switchyard", "think high");
  workspace.command("D0OTHERS", "/switchyard");

  expect((await bench.heard("/help")).address.chatId).toBe(`user:${ada}`);
  expect(bench.texts()).toEqual(["/model a&b", "/status", "/think high", "/help"]);
  expect(await bench.heard("/status")).toMatchObject({ isAddressed: true, address: addressOf(adaDirect) });
});

test("a press is answered to the presser alone, in its thread", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  const root = workspace.say(general, "root");
  await bench.send(markdown("Go?", [{ id: "yes1", label: "Yes" }]), { address: addressOf(general, root) });
  workspace.press(general, bench.slack.shown(general, root)[0]!.id, "Yes", bob);

  const answer = await eventually("the answer", () => workspace.ephemerals[0]);
  expect(answer).toEqual({ channel: general, thread: root, user: bob, text: "pressed yes1" });
  expect(bench.gateway.presses).toMatchObject([{ sender: { id: bob }, sessionThread: root }]);
});

test("files, images and voice clips are fetched within the limit", async () => {
  await using bench = await Bench.listening();
  const { workspace } = bench.slack;
  const bytes = new Uint8Array([1, 2, 3]);
  const files = [
    workspace.addFile({ name: "a.png", mediaType: "image/png", bytes }),
    workspace.addFile({ name: "b.mp4", mediaType: "video/mp4", bytes, isVoice: true }),
    workspace.addFile({ name: "c.pdf", mediaType: "application/pdf", bytes, broken: true }),
    { id: "F0HIDDEN" },
  ];
  workspace.say(adaDirect, "files", { files });
  const { attachments, unsupported } = await bench.heard("files");
  expect(attachments.map(({ kind, mediaType }) => `${kind} ${mediaType}`)).toEqual([
    "image image/png",
    "voice audio/mp4",
    "file application/pdf",
  ]);
  expect(unsupported).toMatch(/hidden/);
  expect([...(await bench.channel.download(attachments[0]!, 3, NEVER))]).toEqual([1, 2, 3]);
  await expect(bench.channel.download(attachments[0]!, 2, NEVER)).rejects.toMatchObject({ isFinal: true });
  await expect(bench.channel.download(attachments[2]!, 3, NEVER)).rejects.toMatchObject({ isFinal: false });
});

test("a sign-in page is not taken for the file", async () => {
  await using bench = await Bench.start({}, { botToken: "xoxb-without-the-scope" });
  const file = bench.slack.workspace.addFile({ name: "a.png", mediaType: "image/png", bytes: new Uint8Array(1) });
  const attachment = { kind: "image", name: "a.png", mediaType: "image/png", ref: String(file.url_private) } as const;
  await expect(bench.channel.download(attachment, 100, NEVER)).rejects.toThrow("files:read");
});

test("the token goes to Slack's hosts and to apiUrl's origin only", async () => {
  await using bench = await Bench.start();
  let requests = 0;
  const other = await serve((_request, _body, response) => void response.end(String(++requests)));
  const attachment = { kind: "file", name: "a", mediaType: "text/plain", ref: `${other.url}/a` } as const;
  const outcome = await bench.channel.download(attachment, 100, NEVER).catch((error: unknown) => error);
  await other.close();
  expect([outcome, requests]).toMatchObject([{ isFinal: true }, 0]);

  const addresses = [
    "https://files.slack.com/a",
    "http://files.slack.com/a",
    "https://slack.com.example/a",
    "https://notslack.com/a",
    "a",
  ];
  expect(addresses.filter((address) => mayHaveToken(address, undefined))).toEqual(["https://files.slack.com/a"]);
});
