import type { SendResult } from "@switchyard/channels";
import type { Delivery } from "@switchyard/store";
import { expect, test } from "vitest";
import { currentPart, isInDoubt, judge, MAX_FAILURES, revived, type Verdict } from "./verdict.ts";

const fresh: Delivery = {
  id: 1,
  address: { channel: "telegram", accountId: "default", chatId: "1" },
  runId: null,
  replacesId: null,
  text: "text",
  format: "plain",
  buttons: [],
  triedAt: 0,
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
  results.reduce<Verdict>(
    ({ delivery }, result) => judge(delivery, result, { partCount: parts, settlesDoubts: false }),
    { delivery: fresh },
  );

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

test("a failing server is retried with the mark for a while, and then given up", () => {
  const outage = (tries: number) => after(1, ...Array(tries).fill({ ...unknown, isOutage: true })).delivery;
  expect(outage(12)).toMatchObject({ status: "pending", doubts: 1 });
  expect(outage(13).status).toBe("in_doubt");
});

test("a retry by the operator sends only the parts in doubt, each as a possible repeat", () => {
  const first = revived(after(3, unknown, unknown, sent, unknown, unknown).delivery);
  const second = judge(first, sent, { partCount: 3, settlesDoubts: false }).delivery;

  expect([first, second].map((delivery) => [currentPart(delivery), isInDoubt(delivery)])).toEqual([
    [0, true],
    [2, true],
  ]);
  expect(judge(second, sent, { partCount: 3, settlesDoubts: false }).delivery.status).toBe("sent");
});
