import type { SendResult } from "@switchyard/channels";
import type { Delivery } from "@switchyard/store";
import { expect, test } from "vitest";
import { judge, MAX_FAILURES, type Verdict } from "./verdict.ts";

const fresh: Delivery = {
  id: 1,
  address: { channel: "telegram", accountId: "default", chatId: "1" },
  runId: null,
  text: "text",
  status: "sending",
  messageIds: [],
  failures: 0,
  doubts: 0,
  error: null,
  createdAt: 0,
};
const sent: SendResult = { kind: "sent", messageId: "7" };
const retry: SendResult = { kind: "retry", reason: "no route" };
const unknown: SendResult = { kind: "unknown", reason: "reset" };

const after = (parts: number, ...results: SendResult[]) =>
  results.reduce<Verdict>(({ delivery }, result) => judge(delivery, result, parts), { delivery: fresh });

test("a part in doubt is repeated once, and the parts after it still go", () => {
  expect(after(2, unknown).delivery).toMatchObject({ status: "pending", doubts: 1, messageIds: [] });
  expect(after(2, unknown, retry).delivery.doubts).toBe(1);
  expect(after(2, unknown, unknown).delivery).toMatchObject({ status: "pending", doubts: 0, messageIds: [""] });
  expect(after(2, unknown, unknown, sent)).toEqual({ delivery: expect.objectContaining({ status: "in_doubt" }) });
  expect(after(1, unknown, sent).delivery).toMatchObject({ status: "sent", error: null });
});

test("retries back off, honour the platform's wait, and end", () => {
  expect([1, 2, 20].map((tries) => after(1, ...Array(tries).fill(retry)).waitMs)).toEqual([500, 1000, 30_000]);
  expect(after(1, { ...retry, afterMs: 45_000 }).waitMs).toBe(45_000);
  expect(after(1, ...Array(MAX_FAILURES).fill(retry))).toEqual({
    delivery: expect.objectContaining({ status: "failed", error: "no route" }),
  });
});
