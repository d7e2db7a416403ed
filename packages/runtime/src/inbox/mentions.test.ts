import { expect, test, vi } from "vitest";
import { Mentions } from "./mentions.ts";

test("a pattern that would run for years is given up with a warning, and the next is still tried", () => {
  const warn = vi.fn<(fields: object, message: string) => void>();
  const mentions = new Mentions({ warn });
  const agent = { id: "main", mentionPatterns: [/^(a+)+$/i, /clerk/i] };
  expect(mentions.names(agent, `${"a".repeat(100)} Clerk`)).toBe(true);
  expect(warn).toHaveBeenCalledWith({ agentId: "main", pattern: "^(a+)+$" }, expect.stringContaining("250 ms"));
  expect(mentions.names(agent, "nobody")).toBe(false);
});
