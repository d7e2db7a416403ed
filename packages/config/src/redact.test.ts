import { expect, test } from "vitest";
import { createRedactor } from "./index.ts";

test.each([
  ["every occurrence", ["key.(1)+abc"], "key.(1)+abc, key.(1)+abc", "[redacted], [redacted]"],
  ["the longer of two", ["sk-12345", "sk-12345678"], "sk-12345678", "[redacted]"],
  ["half a bot token", ["42:AAH-secret"], "bot 42 has AAH-secret", "bot 42 has [redacted]"],
  ["a token in an address", ["42:AAH-secret"], "/bot42%3AAAH-secret/getMe", "/bot[redacted]/getMe"],
  ["a secret inside JSON", ['pass"word'], '{"a":"pass\\"word"}', '{"a":"[redacted]"}'],
  ["a bearer token alone", ["Bearer abcdefgh"], "abcdefgh", "[redacted]"],
  ["a proxy's password", ["http://me:p%40ssword1@proxy:80"], "p@ssword1 p%40ssword1", "[redacted] [redacted]"],
  ["a proxy's short login", ["http://someone:pw@proxy"], "someone:pw@proxy/", "[redacted]@proxy/"],
  [
    "no placeholder",
    ["", "none", "not-needed", "anything"],
    "none is not-needed for anything",
    "none is not-needed for anything",
  ],
])("masks %s", (_, secrets, text, masked) => {
  expect(createRedactor(secrets)(text)).toBe(masked);
});
