import fc from "fast-check";
import { expect, test } from "vitest";
import { type Notice, noticeReader, notifyStatement } from "./notices.ts";

const notice = fc
  .tuple(fc.string({ unit: fc.constantFrom("'", ";", ":", "\\", "\0", "😀", "a") }), fc.nat(2000))
  .map(([text, times]): Notice => ({ from: text.repeat(times), told: [], removed: [], events: [] }));

const payloadsOf = (sent: Notice) =>
  notifyStatement(sent)
    .split(";")
    .map((call) => /^notify switchyard, '([\w+/=:]+)'$/.exec(call)?.[1] ?? "not a safe statement");

test("notices of any size and text fit their payloads and arrive whole, even after a foreign one", () => {
  fc.assert(
    fc.property(fc.array(notice, { maxLength: 3 }), (sent) => {
      const heard: unknown[] = [];
      const read = noticeReader(
        (each) => heard.push(each),
        () => heard.push("fault"),
      );
      const payloads = sent.flatMap(payloadsOf);
      for (const payload of ["hello", ...payloads]) read(payload);
      expect(payloads.every((payload) => payload.length < 8000)).toBe(true);
      expect(heard).toEqual(["fault", ...sent]);
    }),
    { numRuns: 40 },
  );
});
