import type { ToolRules } from "@switchyard/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isToolAllowed } from "./policy.ts";

const TOOLS = ["read", "write", "edit", "exec", "message", "sessions_spawn", "session_status", "git__log"];
const allowedBy = (levels: ToolRules[]) => TOOLS.filter((name) => isToolAllowed(name, levels));
const allBut = (...names: string[]) => TOOLS.filter((name) => !names.includes(name));

test.each<[ToolRules[], string[]]>([
  [[], TOOLS],
  [[{}, { profile: "full" }], TOOLS],
  [[{ profile: "minimal" }], ["session_status"]],
  [[{ profile: "coding" }], allBut("message")],
  [[{ profile: "messaging" }], allBut("read", "write", "edit", "exec")],
  [[{ profile: "minimal", alsoAllow: ["read"] }], ["read", "session_status"]],
  [[{ profile: "minimal", allow: ["read"] }], []],
  [[{ allow: [] }], []],
  [[{ allow: [" Group:FS "] }], ["read", "write", "edit"]],
  [[{ allow: ["group:openclaw"] }], ["message", "sessions_spawn", "session_status"]],
  [[{ allow: ["SESSION*"] }], ["sessions_spawn", "session_status"]],
  [[{ allow: ["r.ad", "rea*ead", "(", "group:nothing", "constructor"] }], []],
  [[{ allow: ["read"], deny: ["*"] }], []],
  [[{ deny: ["bash", "group:plugins"] }], allBut("exec", "git__log")],
  [[{ deny: ["write"] }, { allow: ["edit", "read"] }], ["read"]],
  [[{ deny: ["wr*"] }], allBut("write", "edit")],
  [[{ deny: ["edit"] }], allBut("edit")],
  [[{ allow: ["read"] }, { profile: "full", alsoAllow: ["exec"] }], ["read"]],
])("%j allows %j", (levels, expected) => {
  expect(allowedBy(levels)).toEqual(expected);
});

test("the letter case of the tool's own name does not matter", () => {
  expect(isToolAllowed("GitHub__Push", [{ deny: ["github__*"] }])).toBe(false);
});

test("a further level never grants a tool", () => {
  const entries = fc.array(fc.constantFrom(...TOOLS, "*", "s*", "group:fs", "group:sessions"), { maxLength: 3 });
  const profile = fc.constantFrom("minimal", "coding", "messaging", "full");
  const level = fc.record({ profile, alsoAllow: entries, allow: entries, deny: entries }, { requiredKeys: [] });
  fc.assert(
    fc.property(level, level, (first, second) => {
      expect(allowedBy([first])).toEqual(expect.arrayContaining(allowedBy([first, second])));
    }),
  );
});

test("denying a tool denies those that can do the same", () => {
  const allowed = (name: string) => isToolAllowed(name, [{ deny: ["read", "bash"] }]);
  expect(["grep", "process", "execute_code", "ls"].map(allowed)).toEqual([false, false, false, true]);
});
