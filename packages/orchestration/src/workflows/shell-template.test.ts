import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEvaluator } from "./expressions.ts";
import { commandFault, renderCommand } from "./shell-template.ts";

const evaluator = await loadEvaluator();
const SYNTAX = [
  "'",
  '"',
  "`echo ran`",
  "$(echo ran)",
  "; echo ran",
  "$PATH",
  "\\",
  "*",
  " ",
  "\n",
  "#",
  ")",
  "${{ v }}",
  "é",
];

/** Each with what it prints when the value is @. */
const PLACES = [
  ["printf '[%s]' ${{ v }}", "[@]"],
  ["printf '[%s]' 'a ${{ v }} b'", "[a @ b]"],
  ['printf "[%s]" "a ${{ v }}b"', "[a @b]"],
  ['printf "[%s]" "it\'s ${{ v }}" \'"${{ v }}\'', "[it's @][\"@]"],
  ["printf '[%s]' \"$(printf '<%s>' ${{ v }} '${{ v }}' \"${{ v }}\")\"", "[<@><@><@>]"],
  ["(printf '[%s]' \\'${{ v }}${{ v }})", "['@@]"],
  ["# it's a comment\nprintf '[%s]' ${{ v }}", "[@]"],
  ["printf '[%s]' $${{ v }} \"$${{ v }}\" '$${{ v }}' \\$${{ v }}", "[$@][$@][$@][$@]"],
  ["printf '[%s]' \\${{ v }} \"\\${{ v }}\" '\\${{ v }}' \\\\${{ v }}", "[\\@][\\@][\\@][\\@]"],
  ['printf "[%s]" "${UNSET:-${{ v }}}"', "[@]"],
] as const;

test("sh gets a value as one word and unchanged, in every quoting", () => {
  const template = PLACES.map(([place]) => place).join("\n");
  const printed = PLACES.map(([, output]) => output).join("");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...SYNTAX)), (parts) => {
      const v = parts.join("");
      const { command, env } = renderCommand(evaluator, template, { v });
      const output = execFileSync("sh", ["-c", command], { env: { PATH: process.env.PATH, ...env }, encoding: "utf8" });
      expect(output).toBe(printed.split("@").join(v));
    }),
    { numRuns: 25, endOnFailure: true, examples: [[SYNTAX], [[]]] },
  );
});

test.each(["cat <<END\n${{ v }}\nEND", "echo $(( ${{ v }} ))", "echo $(( (1) + ${{ v }} ))", "echo `echo ${{ v }}`"])(
  "%j is refused, since a variable is not plain data there",
  (template) => {
    expect(() => renderCommand(evaluator, template, { v: 1 })).toThrow("Put it in args.env");
  },
);

test.each([
  "[[ ${{ v }} -gt 2 ]]",
  '[[ -e file && 2 -eq "${{ v }}" ]]',
  "echo $[ ${{ v }} ]",
  "echo ${list[${{ v }}]}",
  "echo ${text:0:${{ v }}}",
  "true; let n=${{ v }}",
  "declare -i n=${{ v }}",
])("%j is refused, since bash would evaluate the value", (template) => {
  expect(commandFault(template)).toContain("reads it as arithmetic");
});

test.each(["[ ${{ v }} -gt 2 ]", "[[ ${{ v }} == a && $n -gt 2 ]]", "echo let ${{ v }}"])("%j is safe", (template) => {
  expect(commandFault(template)).toBeUndefined();
});

test("a value may follow arithmetic, but must fit into a variable", () => {
  expect(commandFault("echo $((1 + 2)) ${{ v }}")).toBeUndefined();
  for (const v of ["a\0b", "é".repeat(70_000)])
    expect(() => renderCommand(evaluator, "echo ${{ v }}", { v })).toThrow("Write it to a file");
});
