import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";
import { readQuickly } from "./quick-yaml.ts";
import { Source } from "./source.ts";
import { LARGE_FILE_CHARS, parseYaml } from "./yaml.ts";

const SAMPLE = `# A comment
gateway: { port: 1, hosts: [a, 'b''c', "d\\te"] }
agents:
  list:
    - id: 0123 # a note
      name: ~
      description: |
        One
        two
    -
      id: >-
        folded
        text
      empty:
bindings:
- match: { peer: { id: -1100000000000000001 } }
`;
const PADDING = `${"#".repeat(LARGE_FILE_CHARS)}\n`;

function thoroughly(text: string) {
  const source = new Source("file", () => ({ kind: "missing" }));
  return { content: parseYaml(text, source), faults: source.diagnostics };
}

test("ordinary YAML and JSON take the quick way", () => {
  const example = readFileSync(new URL("../../../../config/three-agents.example.yaml", import.meta.url), "utf8");
  for (const text of [SAMPLE, example, '{"a":[1100000000000000001,null,true],"b":{}}']) {
    expect(readQuickly(text)?.content).toEqual(thoroughly(text).content);
  }
});

test("after any slip of the keyboard, the two parsers agree on what both accept", () => {
  const slip = fc.constantFrom("", ..." \n\t:-#'\"[]{},&*!|>?~\\".split(""), "// ", "<<: ", "---\n");
  const texts = fc
    .tuple(fc.nat(SAMPLE.length), fc.nat(2), slip)
    .map(([at, lost, typed]) => SAMPLE.slice(0, at) + typed + SAMPLE.slice(at + lost))
    .filter((text) => readQuickly(text) !== undefined);
  fc.assert(
    fc.property(texts, (text) => {
      expect({ content: readQuickly(text)?.content, faults: [] }).toEqual(thoroughly(text));
    }),
    { numRuns: 200 },
  );
});

test.each([
  ["a wrong value", "gateway:\n  bind: lan\n  PORT: many\n"],
  ["a missing key", "bindings:\n  - agentId: main\n    match: { channel: admin }\n  - agentId: main\n"],
  ["a repeated key", "gateway: {}\ngateway: {}\n"],
  ["a syntax error", "gateway:\n  port: 1\n bind: lan\n"],
  ["a warning", `bindings:\n${"  - { agentId: main, match: { channel: admin } }\n".repeat(2)}`],
  [
    "a warning that would quote a secret",
    "gateway: { auth: { readToken: hunter2-hunter2 } }\nbindings: [{ agentId: main, match: { channel: sk-0123456789abcdefgh } }]\n",
  ],
])("a large file gets the same diagnostics as a small one for %s", (_, text) => {
  const home = testHome(text);
  const { diagnostics } = home.load();
  home.write("switchyard.yaml", text + PADDING);
  expect(diagnostics).not.toEqual([]);
  expect(home.load().diagnostics).toEqual(diagnostics);
});
