import { expect, test } from "vitest";
import * as z from "zod";
import { methods } from "./index.ts";

function unbounded(schema: z.core.JSONSchema._JSONSchema | undefined, path: string): string[] {
  if (typeof schema !== "object") return [];
  const { type, maxLength, maxItems, maximum = Infinity, pattern = "", properties = {}, items } = schema;
  const isOpen =
    (type === "string" && !maxLength && !schema.enum && !schema.const && !/\{\d+,\d+\}\$$/.test(pattern)) ||
    (type === "array" && !maxItems) ||
    (path.endsWith(" limit") && maximum > 10_000);
  return [
    ...(isOpen ? [path] : []),
    ...Object.entries(properties).flatMap(([name, member]) => unbounded(member, `${path} ${name}`)),
    ...[items ?? [], schema.anyOf ?? [], schema.oneOf ?? []].flat().flatMap((member) => unbounded(member, path)),
  ];
}

test("every text, list and page of a method has a limit in its declaration, but for these", () => {
  const open = Object.entries(methods).flatMap(([name, { params }]) =>
    unbounded(z.toJSONSchema(params, { io: "input", unrepresentable: "any" }), name),
  );
  expect(open).toEqual([
    // The frame's size bounds these.
    "chat.send images mediaType",
    "chat.send images base64",
    "chat.send files base64",
    "chat.send history text",
    // Their handlers check these, as they do for a file or a chat command.
    "workflows.check text",
    "workflows.run text",
    "goals.run goal",
  ]);
});
