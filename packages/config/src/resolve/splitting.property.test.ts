import fc from "fast-check";
import { expect, test } from "vitest";
import { splitReference } from "./models.ts";
import { splitSender } from "./senders.ts";

const spaces = fc.constantFrom("", " ", "\t ");

test("a model's reference splits at its first slash, and only the provider loses its case", () => {
  const provider = fc.stringMatching(/^[A-Za-z][\w-]{0,8}$/);
  const id = fc.stringMatching(/^\w[\w:./-]{0,20}$/);
  fc.assert(
    fc.property(provider, id, spaces, (name, model, space) => {
      expect(splitReference(`${name}${space}/${space}${model}`)).toEqual({ providerId: name.toLowerCase(), id: model });
    }),
  );
});

test("a sender splits at the first colon however it is typed, and a bare id names no channel", () => {
  const channel = fc.constantFrom("telegram", "Telegram", "DISCORD");
  fc.assert(
    fc.property(channel, fc.nat().map(String), spaces, (name, id, space) => {
      expect(splitSender(`${space}${name}:${space}${id}${space}`)).toEqual({ channel: name.toLowerCase(), id });
      expect(splitSender(`${space}${id}`)).toBeUndefined();
    }),
  );
});
