// Each kind of file, in each form that editors and people give it, reads as the clean one or is refused with the cause.
import { readFileSync } from "node:fs";
import { workflowSchema } from "@switchyard/protocol";
import { describe, expect, test } from "vitest";
import { changeConfig, setSetting } from "./edit/index.ts";
import { readDataFile, readTextFile } from "./index.ts";
import { readDefinition } from "./specialists/definition.ts";
import { testHome } from "./home.fixture.ts";

type Form = (text: string) => string | Buffer;

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const crlf = (text: string) => text.replaceAll("\n", "\r\n");

const ENCODINGS: Record<string, Form> = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  CRLF: crlf,
  CR: (text) => text.replaceAll("\n", "\r"),
  "no last line break": (text) => text.trimEnd(),
  "UTF-16 LE and CRLF": (text) => utf16(`\uFEFF${crlf(text)}`),
  "UTF-16 BE": (text) => utf16(`\uFEFF${text}`).swap16(),
};
const SPELLINGS: Record<string, Form> = {
  "upper-case keys": (text) => text.replace(/\b\w+(?=:\s| ?=)/g, (key) => key.toUpperCase()),
  "lower-case keys": (text) => text.replace(/\b\w+(?=:\s| ?=)/g, (key) => key.toLowerCase()),
  "capitalised choices": (text) => text.replace(/\b(true|direct|warn|high|boolean)/gm, (word) => word.toUpperCase()),
  "ids as numbers": (text) => text.replace(/"(\d+)"/g, "$1"),
  "tabs before values": (text) => text.replace(/(\w:| =) /g, "$1\t"),
  "spaces at the ends of lines": (text) => text.replaceAll("\n", "  \n"),
  "no-break spaces before values": (text) => text.replace(/^(\w+(:| =)) /gm, "$1\u00a0"),
  "no-break spaces as indentation": (text) => text.replace(/^ +/gm, (spaces) => "\u00a0".repeat(spaces.length)),
};
const NOT_TEXT: Record<string, Form> = {
  "UTF-16 LE without a mark": utf16,
  "UTF-16 BE without a mark": (text) => utf16(text).swap16(),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
  "UTF-16 appended to UTF-8": (text) => Buffer.concat([Buffer.from(text), utf16("# more\r\n")]),
};

const CONFIG = `logging:
  level: warn
agents:
  list:
    - id: main
      default: true
      name: Zoë
    - id: "007"
bindings:
  - agentId: "007"
    match:
      channel: admin
      peer: { kind: direct, id: "1100000000000000001" }
`;
const WORKFLOW = `name: tides
description: Zoë asks
inputs:
  "7": { type: boolean }
steps:
  - id: ask
    agent: "007"
    prompt: Why
`;

function readConfig(name: string) {
  return (content: string | Buffer) => {
    const { config, diagnostics } = testHome(CONFIG, { [name]: content }).load();
    const agents = [...(config?.agents.values() ?? [])].map(({ id, name, models }) => ({ id, name, models }));
    const bindings = config?.router.bindings.map(({ agentId, match }) => ({ agentId, match }));
    return { result: { agents, bindings, logging: config?.logging }, diagnostics };
  };
}

function readWorkflow(content: string | Buffer) {
  const file = testHome().write("tides.YML", content);
  const reading = readDataFile(file, readTextFile(file), workflowSchema, () => false);
  return { result: reading.data, diagnostics: reading.diagnose([]) };
}

function readSpecialist(name: string) {
  return (content: string | Buffer) => {
    const { definition, problems } = readDefinition(testHome().write(name, content));
    return { result: { ...definition?.specialist, file: "" }, diagnostics: problems };
  };
}

const MARKDOWN = '---\nname: "007"\ndescription: Zoë\neffort: high\ntools:\n  - Read\n---\nReview.\n';
const TOML = 'name = "7"\ndescription = "Zoë"\nmodel_reasoning_effort = "high"\ndeveloper_instructions = "Review."\n';

describe.each([
  ["the configuration", CONFIG, readConfig("switchyard.yaml")],
  [".env", '# Zoë\nOPENAI_API_KEY="123456789"\n', readConfig(".env")],
  ["a workflow", WORKFLOW, readWorkflow],
  ["a specialist in Markdown", MARKDOWN, readSpecialist("a.MD")],
  ["a specialist in TOML", TOML, readSpecialist("a.Toml")],
])("%s", (_kind, clean, read) => {
  test.each(Object.entries({ ...ENCODINGS, ...SPELLINGS }))("reads the same with %s", (_, form) => {
    expect(read(form(clean))).toEqual({ result: read(clean).result, diagnostics: [] });
  });

  test.each(Object.entries(NOT_TEXT))("in %s is refused for its encoding", (_, form) => {
    expect(read(form(clean)).diagnostics).toMatchObject([{ remedy: "Save it as UTF-8." }]);
  });
});

test("tabs as indentation are read in a workflow or a specialist, and named in the configuration", () => {
  const tabbed = (text: string) => text.replace(/^( {2})+/gm, (lead) => lead.replaceAll("  ", "\t"));
  expect(readWorkflow(tabbed(WORKFLOW))).toEqual(readWorkflow(WORKFLOW));
  expect(readSpecialist("a.md")(tabbed(MARKDOWN))).toEqual(readSpecialist("a.md")(MARKDOWN));
  expect(readConfig("switchyard.yaml")(tabbed(CONFIG)).diagnostics).toMatchObject([{ remedy: "Indent with spaces." }]);
});

test.each([
  ["the configuration", CONFIG, readConfig("switchyard.yaml")],
  ["a workflow", WORKFLOW, readWorkflow],
  ["a specialist in TOML", TOML, readSpecialist("a.toml")],
])("%s that was pasted with its code fence is refused for that", (_, clean, read) => {
  expect(read(`\`\`\`\n${clean}\`\`\`\n`).diagnostics).toMatchObject([{ remedy: "Remove the ``` lines." }]);
});

test.each(Object.entries(ENCODINGS))("an edit keeps %s", (_, form) => {
  const home = testHome(form(CONFIG));
  const { file } = changeConfig({ home: home.path, env: {} }, (draft) => setSetting(draft, "gateway.port", "1"));
  expect(readFileSync(file)).toEqual(Buffer.from(form(`${CONFIG}gateway:\n  port: 1\n`)));
});

test.each([
  ["set OPENAI_API_KEY=hunter2", "sets no variable"],
  ['$env:OPENAI_API_KEY = "hunter2"', "sets no variable"],
  ["OPENAI_API_KEY hunter2", "sets no variable"],
  ["OTHER=“hunter2”", "curly quotes"],
])("the line %s in .env is named, and not quoted", (line, cause) => {
  const { diagnostics } = testHome("{}", { ".env": `A="one\ntwo" # note\n\n${line}\n` }).load();
  expect(diagnostics).toMatchObject([{ line: 4, message: expect.stringContaining(cause) }]);
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});

test("secrets under keys in another letter case are still kept out of diagnostics", () => {
  const config = "MCP: { Servers: { a: { Command: a, ENV: { X: hunter2-0hunter2 }, Agents: [hunter2-0hunter2] } } }\n";
  const { diagnostics } = testHome(config).load();
  expect(diagnostics).toMatchObject([{ message: 'There is no agent "[redacted]".' }]);
});
