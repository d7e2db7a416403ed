import fc from "fast-check";
import { expect, test } from "vitest";
import { normalizeId } from "./ids.ts";
import { createRouter } from "./router.ts";

const text = fc.string({ unit: fc.constantFrom("a", "B", "-", "_", " ", ":", "/", ".", "İ", "0"), size: "medium" });

test("any id becomes one that is safe in a key and as a folder, and stays so", () => {
  fc.assert(
    fc.property(text, (written) => {
      const id = normalizeId(written);
      expect(id).toMatch(/^[a-z0-9_-]{0,64}$/);
      expect(normalizeId(id)).toBe(id);
    }),
  );
});

test("two conversations share a session key only if they are the same", () => {
  const router = createRouter({ bindings: [], defaultAgentId: "main" });
  const id = fc.string({ unit: fc.constantFrom("1", ":", "direct", "group"), minLength: 1, maxLength: 2 });
  const peer = fc.record({ kind: fc.constantFrom("direct", "group"), id });
  const message = fc.record({ channel: fc.constantFrom("telegram", "slack"), peer });
  fc.assert(
    fc.property(fc.uniqueArray(message, { selector: (each) => JSON.stringify(each) }), (messages) => {
      expect(new Set(messages.map((each) => router.resolve(each).sessionKey)).size).toBe(messages.length);
    }),
  );
});
