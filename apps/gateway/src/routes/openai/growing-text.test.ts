import fc from "fast-check";
import { expect, test } from "vitest";
import { GrowingText } from "./growing-text.ts";

function streamed(drafts: string[], answer: string) {
  const text = new GrowingText();
  return drafts.map((draft) => text.draft(draft)).join("") + text.finish(answer);
}

test("an attempt that retraces the last one adds only what is new", () => {
  expect(streamed(["Plat", "Platform ", "", "Pl", "Platform 4"], "Platform 4.")).toBe("Platform 4.");
});

test("a draft that goes another way begins a paragraph", () => {
  expect(streamed(["Let me look.", "Plat"], "Platform 4.")).toBe("Let me look.\n\nPlatform 4.");
});

test("two messages stay apart even when they begin alike", () => {
  const text = new GrowingText();
  expect([text.finish("Done"), text.draft("Done"), text.finish("Done twice")]).toEqual(["Done", "\n\nDone", " twice"]);
});

test("whatever the drafts were, the stream ends with the whole answer", () => {
  const words = fc.string({ unit: fc.constantFrom("a", "b", " "), maxLength: 5 });
  fc.assert(
    fc.property(fc.array(words), words, (drafts, answer) => {
      expect(streamed(drafts, answer).endsWith(answer.trim())).toBe(true);
    }),
  );
});
