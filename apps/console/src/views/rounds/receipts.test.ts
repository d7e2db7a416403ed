import type { AttemptState, LetterState } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { mishapsOf, receiptsOf } from "./receipts.ts";

test.each<[AttemptState[], LetterState["outcome"], string]>([
  [["registered"], undefined, "0 busy "],
  [["stored"], undefined, "1 busy "],
  [["confirmed"], "confirmed", "2 good "],
  [["resend_requested"], undefined, "0 warn timed out"],
  [["timed_out", "stored"], undefined, "1 busy timed out, resent ×1"],
  [["confirmed", "folded"], "confirmed", "2 good resent ×1"],
  [["timed_out", "timed_out", "timed_out"], "escalated", "0 bad timed out, resent ×2"],
  [["stored"], "abandoned", "1 idle given up"],
])("attempts %j with the outcome %s are drawn as %j", (states, outcome, drawn) => {
  const attempts = states.map((state) => ({ state, sentAt: 0 }));
  const letter = { messageId: "m1", recipient: "left", attempts, outcome };
  const { count, tone } = receiptsOf(letter);
  expect(`${count} ${tone} ${mishapsOf([letter])}`).toBe(drawn);
});
