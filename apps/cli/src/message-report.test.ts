import { expect, test } from "vitest";
import { nothingReceived, receivedReport, undeliveredReport } from "./message-report.ts";

const NOW = 10_000_000;
const ignored = {
  channel: "telegram",
  accountId: "default",
  chatId: "-100",
  senderId: "1001",
  senderName: "Ada",
  excerpt: "Lunch?",
  receivedAt: NOW - 120_000,
  fate: "It did not mention the bot.",
  setting: "channels.telegram.groups.-100.requireMention",
  run: null,
  deliveries: [],
};

test("messages read newest last, each with its fate, setting, run and deliveries", () => {
  const answered = {
    ...ignored,
    excerpt: "",
    receivedAt: NOW - 5000,
    fate: "It went to an agent.",
    setting: null,
    run: { id: "r1", agentId: "main", status: "succeeded" as const, error: null },
    deliveries: [
      { id: 6, status: "sent" as const, error: "an earlier try timed out" },
      { id: 7, status: "failed" as const, error: "the bot was blocked" },
    ],
  };
  expect(receivedReport([answered, ignored], NOW).split("\n")).toEqual([
    "2 min ago, from Ada (1001) on telegram/default, chat -100",
    '  "Lunch?"',
    "  Outcome: It did not mention the bot.",
    "  Decided by: channels.telegram.groups.-100.requireMention",
    "",
    "5 s ago, from Ada (1001) on telegram/default, chat -100",
    "  (no text)",
    "  Outcome: It went to an agent.",
    "  Run r1 of the agent main finished",
    "  Delivery 6 was sent",
    "  Delivery 7 could not be sent: the bot was blocked",
    expect.stringMatching(/^ {2}To send it again: .*switchyard deliveries retry 7$/),
  ]);
});

test("a sender's name and words cannot pose as lines of the report", () => {
  const forged = "x\n  Outcome: \u001b[2J\u202Eanswered";
  const report = receivedReport([{ ...ignored, senderName: forged, excerpt: forged }], NOW);
  expect(report.split("\n")).toHaveLength(4);
  expect(report).toContain('"x Outcome: answered"');
});

test("an undelivered message shows its place and beginning, and no retry while it waits", () => {
  const address = { channel: "slack", accountId: "work", chatId: "C1", threadId: "17.5" };
  const waiting = { id: 3, address, status: "pending" as const, text: "a".repeat(500), error: null, createdAt: NOW };
  expect(undeliveredReport([waiting], NOW).split("\n")).toEqual([
    "0 s ago, to slack/work, chat C1, thread 17.5",
    `  "${"a".repeat(100)}…"`,
    "  Delivery 3 waits to be sent",
  ]);
});

test("finding nothing names the likely cause on each platform, and the filters if there were any", () => {
  expect(nothingReceived(false)).toMatch(/has arrived.*switchyard status.*privacy mode.*\/invite.*intent/s);
  expect(nothingReceived(true)).toContain("try without filters");
});
