import { expect, test } from "vitest";
import { operatorOrigin } from "../inbox/speaker.ts";
import { personKey } from "./approvers.ts";

test("a webhook shares the operator's channel, and not the operator's name", () => {
  const { address, sender } = operatorOrigin("board");
  expect(personKey(address, sender)).toBe("operator");
  expect(personKey(address, { id: "hook:ci" })).toBe("hook:ci");
  expect(personKey({ channel: "telegram" }, { id: "operator" })).toBe("telegram:operator");
});
