import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePeer, parseRouteLine } from "./route-input.ts";

test("an id keeps every digit, and a text that looks like numbers or quotes stays as it is", () => {
  const text = fc.string({ unit: fc.constantFrom("1", "-", '"', "\\", ":", "a"), minLength: 1 });
  fc.assert(
    fc.property(fc.bigInt(), text, (id, channel) => {
      const line = `{"channel":${JSON.stringify(channel)},"peer":{"kind":"group","id":${id}}}`;
      expect(parseRouteLine(line)).toEqual({ input: { channel, peer: { kind: "group", id: String(id) } } });
      expect(parsePeer(`Group:${channel}`)).toEqual({ kind: "group", id: channel });
    }),
  );
});

test("any other line gets a reason", () => {
  const line = fc.oneof(fc.string(), fc.json(), fc.constant("[".repeat(20_000) + "]".repeat(20_000)));
  fc.assert(
    fc.property(line, (text) => {
      expect(parseRouteLine(text)).toHaveProperty("error");
    }),
  );
});
