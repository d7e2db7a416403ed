import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isAllowlisted, parseCommand } from "./allowlist.ts";
import { inShell } from "./command.ts";

const list = ["ls", "git status", "grep", "printf", "/usr/bin/wc -l", "a; b"];

test.each([
  "ls",
  " ls -la 'my notes' \"日本語\"\n",
  "git status --short && ls | grep 'a;$(b)' || ls;",
  "'l's\nls |\n/usr/bin/wc -l",
])("%j is on the list", (command) => {
  expect(isAllowlisted(command, list)).toBe(true);
});

test.each([
  "",
  "ls; rm x",
  "ls\nrm x",
  "ls & rm x",
  "ls | sh",
  "ls $(rm x)",
  'ls "`rm x`"',
  "ls > x",
  "ls <(rm x)",
  "ls *",
  "ls # note",
  "ls 'open",
  "ls &&",
  "(ls)",
  "./ls",
  "lsof",
  "PATH=. ls",
  "printf -v PATH .; ls",
  "git push",
  "git -c a=b status",
  "'git status'",
  "/usr/bin/wc",
  "a",
])("%j misses", (command) => {
  expect(isAllowlisted(command, list)).toBe(false);
});

test("whatever is understood is read as the real shells read it", () => {
  const plain = fc.constantFrom("a", "é", "-", "=", "%", " ", "\t", "''", "'a b'", '"\'"', "; p ", "\np ", " && p ");
  const odd = fc.constantFrom(..."'\"\\$`#*?~!(){}[]\r\u00a0".split(""));
  const quoted = fc.tuple(fc.constantFrom("'", '"'), odd).map(([quote, inner]) => quote + inner + quote);
  const piece = fc.oneof({ arbitrary: plain, weight: 12 }, { arbitrary: quoted, weight: 3 }, odd);
  const commands = fc.array(piece, { maxLength: 10 }).map((pieces) => `p ${pieces.join("")}`);

  const understood = commands.filter((command) => isAllowlisted(command, ["p"]));
  fc.assert(
    fc.property(understood, (command) => {
      const script = `p() { printf '<%s>' p "$@"; echo; }; ${command}`;
      const expected = parseCommand(command)!.map((words) => `<${words.join("><")}>\n`);
      for (const shell of [{ command: "/bin/sh", args: ["-c", script] }, inShell(script, false)]) {
        expect(spawnSync(shell.command, shell.args, { encoding: "utf8" }).stdout).toBe(expected.join(""));
      }
    }),
    { numRuns: 60 },
  );
});
