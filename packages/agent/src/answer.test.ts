import fc from "fast-check";
import { expect, test } from "vitest";
import { visibleAnswer, visibleDraft } from "./answer.ts";

test.each([
  ["NO_REPLY", ""],
  [" no_reply\n", ""],
  ["**NO_REPLY**", ""],
  ["`HEARTBEAT_OK`.", ""],
  ["All done.\n\nNO_REPLY", "All done."],
  ["HEARTBEAT_OK The disk is full.", "The disk is full."],
  ["The NO_REPLY marker means silence.", "The NO_REPLY marker means silence."],
  ["Set the sender to no_reply", "Set the sender to no_reply"],
  ["No", "No"],
])("%j is shown as %j", (text, shown) => {
  expect(visibleAnswer(text)).toBe(shown);
});

test("no draft shows any part of a closing marker", () => {
  const answer = fc.array(fc.constantFrom("yes", "it", "is", "fine.")).map((words) => words.join(" "));
  const marker = fc.constantFrom("NO_REPLY", "**NO_REPLY**", "HEARTBEAT_OK");
  fc.assert(
    fc.property(answer, marker, (text, ending) => {
      const whole = `${text}\n${ending}`;
      const drafts = Array.from(whole, (_, index) => visibleDraft(whole.slice(0, index + 1)));
      expect(drafts.filter((draft) => !text.startsWith(draft))).toEqual([]);
      expect(drafts.at(-1)).toBe(text);
    }),
  );
});
