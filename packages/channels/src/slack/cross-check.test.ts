// Our stand-in could share a misreading of Slack with our adapter. The `emulate` package was written by others.
import { WebClient } from "@slack/web-api";
import { SLACK, startSlack } from "@switchyard/testkit";
import { createEmulator } from "emulate";
import { expect, onTestFinished, test } from "vitest";
import type { SendResult } from "../channel.ts";
import { TestGateway } from "../ports.fixture.ts";
import { createSlackChannel } from "./channel.ts";
import { addressOf, connectionTo, markdown, NEVER } from "./slack.fixture.ts";

const idOf = (result: SendResult) => (result.kind === "sent" ? result.messageId : expect.fail(result.reason));

async function exchange(apiUrl: string, chatId: string) {
  const gateway = new TestGateway();
  const channel = createSlackChannel(connectionTo(apiUrl), gateway, { settleMs: 0 });
  const web = new WebClient(SLACK.botToken, { slackApiUrl: apiUrl, retryConfig: { retries: 0 } });
  const send = (key: string, thread?: string, inDoubtSince?: number) =>
    channel.send({ address: addressOf(chatId, thread), key, content: markdown(`**${key}** <x>`), inDoubtSince }, NEVER);
  const since = Date.now();

  const root = idOf(await send("root"));
  const reply = idOf(await send("reply", root));
  idOf(await channel.edit(addressOf(chatId), root, markdown("edited"), NEVER));
  const settled = [
    idOf(await send("root", undefined, since)) === root,
    idOf(await send("reply", root, since)) === reply,
  ];
  idOf(await send("lost", undefined, since));
  const refusals = [
    await channel.edit(addressOf(chatId), "1.000001", markdown("x"), NEVER),
    await channel.send({ address: addressOf("C0NOWHERE"), key: "x", content: markdown("x") }, NEVER),
  ];

  const query = { channel: chatId, include_all_metadata: true };
  const pages = [await web.conversations.history(query), await web.conversations.replies({ ...query, ts: root })];
  const [history, replies] = pages.map(({ messages = [] }) =>
    messages.map(({ ts, text, metadata, thread_ts, reply_count = 0, edited }) => ({
      text,
      metadata,
      // They differ on whether a root names itself as its thread. The adapter takes either.
      isReply: thread_ts === root && ts !== root,
      reply_count,
      isEdited: edited !== undefined,
    })),
  );
  return { settled, refusals, history, replies, warnings: gateway.warnings };
}

test("posting, editing, metadata, history and doubts go alike on the stand-in and on emulate", async () => {
  await using slack = await startSlack();
  const seed = { slack: { users: [{ name: "bot" }], tokens: [{ token: SLACK.botToken, user: "bot" }] } };
  const emulator = await createEmulator({ service: "slack", hostname: "127.0.0.1", port: 0, seed });
  onTestFinished(() => emulator.close());
  const apiUrl = `http://127.0.0.1:${new URL(emulator.url).port}/api/`;
  const web = new WebClient(SLACK.botToken, { slackApiUrl: apiUrl, retryConfig: { retries: 0 } });
  const { channel } = await web.conversations.create({ name: "cross-check" });

  const ours = await exchange(slack.apiUrl, SLACK.general);
  expect(ours).toMatchObject({ settled: [true, true], history: [{ text: "*lost* &lt;x&gt;" }, { text: "edited" }] });
  expect(await exchange(apiUrl, channel!.id!)).toEqual(ours);
});
