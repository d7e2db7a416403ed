import { SLACK, serve } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { addressOf, Bench, markdown, NEVER } from "./slack.fixture.ts";

const { general } = SLACK;
const YES = [{ id: "yes1", label: "Yes" }];
const FILE = { name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array([1, 2, 3]) };

test("a message is posted, edited, and loses its buttons", async () => {
  await using bench = await Bench.start();
  const sent = await bench.send(markdown("**Go** <now>?", YES));
  const [shown] = bench.slack.shown(general);
  expect(sent).toEqual({ kind: "sent", messageId: shown!.id });
  expect(shown).toMatchObject({ text: "Go <now>?", bold: ["Go"], buttons: ["Yes"] });

  expect(await bench.channel.edit(addressOf(general), shown!.id, markdown("Gone"), NEVER)).toEqual(sent);
  expect(bench.slack.shown(general)).toMatchObject([{ text: "Gone", buttons: [] }]);
});

test.each([
  ["markdown", []],
  ["markdown", YES],
  ["plain", []],
  ["plain", YES],
] as const)("%s with buttons %j pings no crowd, posted or edited", async (format, buttons) => {
  await using bench = await Bench.start();
  const text = "<!channel> `<!here>` <!subteam^S1> @everyone";
  const content = { text, format, buttons: [...buttons] };
  await bench.send(content);
  await bench.channel.edit(addressOf(general), bench.slack.shown(general)[0]!.id, content, NEVER);
  const expected = format === "plain" ? text : text.replaceAll("`", "");
  expect(bench.slack.shown(general)).toMatchObject([{ text: expected, drafts: [expected] }]);
  expect(bench.slack.workspace.pings).toEqual([]);
});

test.each([
  [1, ["Yes"], []],
  [2, [], [expect.stringMatching(/without its buttons/)]],
])("after %i refusals of its blocks a message goes as plain text", async (times, buttons, warnings) => {
  await using bench = await Bench.start();
  bench.slack.fail("chat.postMessage", { refuse: { error: "invalid_blocks" } }, times);
  expect(await bench.send(markdown("**a** < b", YES))).toMatchObject({ kind: "sent" });
  expect(bench.slack.shown(general)).toMatchObject([{ text: "**a** < b", buttons }]);
  expect(bench.gateway.warnings).toEqual(warnings);
});

test.each([
  [
    { status: 429, retryAfter: 30 },
    { kind: "retry", afterMs: 30_000 },
  ],
  [{ status: 429 }, { kind: "retry" }],
  [{ status: 502 }, { kind: "unknown" }],
  [{ lose: "cut" }, { kind: "unknown" }],
  [{ refuse: { error: "internal_error" } }, { kind: "unknown" }],
  [{ refuse: { error: "token_revoked" } }, { kind: "retry", reason: expect.stringMatching(/botToken/) }],
  [{ refuse: { error: "not_in_channel" } }, { kind: "refused", reason: expect.stringMatching(/\/invite/) }],
  [
    { refuse: { error: "missing_scope", needed: "chat:write" } },
    { kind: "refused", reason: expect.stringMatching(/chat:write/) },
  ],
] as const)("%j is tried once and reported", async (effect, result) => {
  await using bench = await Bench.start();
  const fault = bench.slack.fail("chat.postMessage", effect);
  expect(await bench.send(markdown("hello"))).toMatchObject(result);
  expect(fault.strikes()).toBe(1);
});

test("a send that is never answered is unknown, and one that never left is not", async () => {
  await using slow = await Bench.start({ answerMs: 50 });
  slow.slack.fail("chat.postMessage", { lose: "withhold" });
  expect(await slow.send(markdown("hello"))).toMatchObject({
    kind: "unknown",
    reason: expect.stringMatching(/in time/),
  });

  const closed = await serve(() => {});
  await closed.close();
  await using unreachable = await Bench.start({}, { apiUrl: `${closed.url}/api/` });
  expect(await unreachable.send(markdown("hello"))).toMatchObject({ kind: "retry" });
});

test("user:<id> reaches the direct chat", async () => {
  await using bench = await Bench.start();
  const address = addressOf(`user:${SLACK.bob}`);
  bench.slack.fail("conversations.open", { lose: "cut" }, 1);
  expect(await bench.send(markdown("hello"), { address })).toMatchObject({ kind: "retry" });
  await bench.send(markdown("hello"), { address });
  await bench.channel.edit(address, bench.slack.shown(SLACK.bobDirect)[0]!.id, markdown("hi"), NEVER);
  expect(bench.slack.shown(SLACK.bobDirect)).toMatchObject([{ text: "hi" }]);
});

const SENDS = [
  { what: "text", content: markdown("hello"), method: "chat.postMessage", shown: { text: "hello" } },
  {
    what: "file",
    content: FILE,
    method: "files.completeUploadExternal",
    shown: { text: "", files: [{ bytes: FILE.bytes }] },
  },
];
const DOUBTS = SENDS.flatMap((send) =>
  [true, false].flatMap((arrived) => [true, false].map((inThread) => ({ ...send, arrived, inThread }))),
);

test.each(DOUBTS)("a $what in doubt shows once (arrived: $arrived, in a thread: $inThread)", async (doubt) => {
  await using bench = await Bench.start();
  const thread = doubt.inThread ? bench.slack.workspace.say(general, "root") : undefined;
  const address = addressOf(general, thread);
  const inDoubtSince = Date.now();
  await bench.send(doubt.content, { address, key: "its-twin" });
  bench.slack.fail(doubt.method, doubt.arrived ? { lose: "cut" } : { status: 500 }, 1);
  expect(await bench.send(doubt.content, { address })).toMatchObject({ kind: "unknown" });

  const result = await bench.send(doubt.content, { address, inDoubtSince });
  const shown = bench.slack.shown(general, thread);
  expect(shown).toMatchObject([doubt.shown, doubt.shown]);
  expect(result).toMatchObject({ kind: "sent", ...(doubt.what === "text" && { messageId: shown[1]!.id }) });
});

test.each(SENDS)("a $what in doubt waits out a rate limit, and is marked if the history fails", async ({ content }) => {
  await using bench = await Bench.start();
  const doubt = { inDoubtSince: Date.now() };
  bench.slack.fail("conversations.history", { status: 429, retryAfter: 7 }, 1);
  expect(await bench.send(content, doubt)).toMatchObject({ kind: "retry", afterMs: 7000 });
  bench.slack.fail("conversations.history", { refuse: { error: "missing_scope" } });
  await bench.send(content, doubt);
  expect(bench.slack.shown(general)).toMatchObject([{ text: expect.stringMatching(/^↻/) }]);
});
