import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatDiagnostic, loadConfig } from "@switchyard/config";
import { workflowSchema } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import { afterAll, expect, test } from "vitest";
import * as z from "zod";
import { typedInputs } from "../chat/typed-inputs.ts";
import { lazyDesk } from "../desk.ts";
import { checkWorkflow, formatFault } from "./check.ts";

const home = mkdtempSync(join(tmpdir(), "switchyard-workflows-"));
afterAll(() => rmSync(home, { recursive: true }));
mkdirSync(join(home, "workflows"));
const save = (name: string, content: string | Buffer) => writeFileSync(join(home, "workflows", name), content);
const agents = [
  { id: "main", default: true, capabilities: "Research" },
  { id: "writer", tools: { deny: ["exec"] } },
];
const rules = [{ keywords: ["Essay"], agent: "Writer" }];
writeFileSync(join(home, "switchyard.yaml"), JSON.stringify({ agents: { list: agents }, workflows: { rules } }));
const config = loadConfig({ home, env: { HOME: home } }).config!;
const main = config.agents.get("main")!;
const desk = await lazyDesk({ config: () => config } as Services)();

function problemsOf(text: string) {
  const library = desk.library();
  return library.describe(library.find({ text, file: "flow.yaml" }), main).problems;
}

function checked(name: string) {
  const library = desk.library();
  return library.checked(library.find({ name }), main);
}

test("capabilities and routing rules are read in lower case", () => {
  expect(main.capabilities).toEqual(["research"]);
  expect(config.workflows.rules).toEqual([{ keywords: ["essay"], agentId: "writer" }]);
});

const START = "name: flow\ninputs: { topic: }\nsteps:\n  - { id: first, prompt: x }\n  - { id: my-step, prompt: x }\n";

test.each([
  ["promt: x, tool: ls", "promt", 'Did you mean "prompt"'],
  ["agent: main", "", "Give the agent a prompt"],
  ["prompt: x, tool: ls", "", "prompt and tool"],
  ["prompt: x, undo: { as: main }", "undo", "Add one of: prompt, tool"],
  ["tool: ls, agent: main", "agent", '"as"'],
  ["approval: x, retries: 2", "retries", "nothing beside approval"],
  ["prompt: x, parallel: 2", "parallel", "without forEach"],
  ["prompt: x, retries: many", "retries", "from 0 to 10"],
  ["wait: { seconds: 1, event: x }", "wait", "exactly one end"],
  ["wait: { seconds: 5m }", "wait.seconds", "no number of seconds"],
  ["wait: { until: '2030-01-01T09:00' }", "wait.until", "offset"],
  ["wait: { until: '2030-02-30T09:00Z' }", "wait.until", "no ISO time"],
  ["prompt: x, needs: frist", "needs[0]", 'Did you mean "first"'],
  ["prompt: x, needs: it", "needs", "it → it"],
  ["prompt: x, agent: wirter", "agent", 'Did you mean "writer"'],
  ["prompt: x, role: wizard", "role", "no specialist"],
  ["prompt: x, model: none/such", "model", "no model"],
  ["prompt: x, critic: { agent: judge, prompt: x }", "critic.agent", "no agent"],
  ["tool: raed", "tool", 'Did you mean "read"'],
  ["tool: jira__search", "tool", "no MCP server"],
  ["tool: workflow", "tool", "workflow: <name>"],
  ["tool: bash, as: writer, args: { command: ls }", "tool", "does not allow exec"],
  ["tool: exec", "args.command", "needs a command"],
  ["tool: exec, args: { command: 'echo `x ${{ inputs.topic }}`' }", "args.command", "args.env"],
  ["workflow: absent", "workflow", "no workflow"],
  ["workflow: flow", "workflow", "flow → flow"],
  ["prompt: '${{ 1 + }}'", "prompt", "Write CEL"],
  ["prompt: '${{ inputs.topic'", "prompt", "not closed"],
  ["prompt: '${{ inputs.topik }}'", "prompt", 'Did you mean "topic"'],
  ["prompt: '${{ steps.first.output }}'", "prompt", "Add it to needs"],
  ["prompt: '${{ steps.first.outptu }}', needs: first", "prompt", 'Did you mean "output"'],
  ["prompt: '${{ steps.my-step.output }}', needs: my-step", "prompt", "steps['my-step']"],
  ["prompt: '${{ item }}'", "prompt", "forEach"],
  ["prompt: x, if: output == 1", "if", "rules, verify"],
  ["prompt: x, outputSchema: { type: text }", "outputSchema", "JSON Schema"],
  ["merge: { from: first, by: union }", "merge.from[0]", "add it to needs"],
  ["approval: x, approvers: [alice]", "approvers[0]", "channel:id"],
])("%s is one fault, with its line, key and remedy", (step, key, words) => {
  const problems = problemsOf(`${START}  - { id: it, ${step} }\n`);
  expect(problems).toMatchObject([{ file: "flow.yaml", line: 6, key: `steps[2]${key && "."}${key}` }]);
  expect(formatDiagnostic(problems[0]!)).toContain(words);
});

test("all faults come at once, on their own lines, even after a step that could not be read", () => {
  const steps = [
    "prompt: no id",
    "id: a\n    NEEDS: b\n    prompt: x",
    "{ id: b, needs: a, prompt: x }",
    "{ id: a, tool: ls }",
  ];
  const problems = problemsOf(`name: flow\nsteps:\n${steps.map((step) => `  - ${step}\n`).join("")}`);
  expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    "3 This key is required.",
    "5 These steps need each other in a circle: a → b → a.",
    '8 An earlier step has the id "a".',
  ]);
  expect(problemsOf("name: a\nsteps:\n  - id: a\n\ttool: ls")).toMatchObject([
    { line: 4, remedy: "Indent with spaces." },
  ]);
  expect(problemsOf("").map(({ key }) => key)).toEqual(["name", "steps"]);
  expect(problemsOf("name: a\nsteps: [{ id: a, tool: ls, args: &self { again: *self } }]")).toHaveLength(1);
});

test("what an expression may name", () => {
  const step = [
    "id: it, needs: second, forEach: 'steps.first.output.filter(x, type(x) == string)'",
    `prompt: "\${{ item }} \${{ index }} \${{ steps['my-step'].output.any }} \${{ step.key }} \${{ '\${{' }} \${HOME}"`,
    "rules: [{ check: 'size(output) > 0', message: empty }], undo: { prompt: '${{ steps.it.output }} ${{ run.id }}' }",
  ];
  expect(
    problemsOf(`${START}  - { id: second, needs: [first, my-step], tool: ls }\n  - { ${step.join(", ")} }`),
  ).toEqual([]);
});

const CLEAN = `name: saved
inputs:
  version:
    default: "1.10"
steps:
  - id: build
    tool: exec
    timeoutSeconds: 60
    args:
      command: echo \${HOME:-none}
      elevated: false
      yieldMs: 5
      chat: "1234567890123456789"
      env:
        PIN: "007"
  - id: ask
    needs: [build]
    approval: "2030"
    approvers: [[owners], ["telegram:7"]]
`;

test.each<[string, string | Buffer]>([
  ["a byte order mark and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["tabs", CLEAN.replace(/^( {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2))],
  ["other spellings of keys", CLEAN.replace("steps", "Steps").replace("timeoutSeconds", "timeout_seconds")],
  ["no quotes", CLEAN.replaceAll('"', "")],
  ["one need, and flat approvers", CLEAN.replace("[build]", "build").replace(/\[\[.*/, "[Owners, Telegram:7]")],
])("a file with %s reads as a clean one does", (_how, content) => {
  save("saved.yml", content);
  const args = {
    command: "echo ${HOME:-none}",
    elevated: false,
    yieldMs: 5,
    chat: "1234567890123456789",
    env: { PIN: "007" },
  };
  expect(checked("Saved").definition).toMatchObject({
    inputs: { version: { type: "string", default: "1.10" } },
    steps: [
      { id: "build", timeoutSeconds: 60, args },
      { needs: ["build"], approval: "2030", approvers: [["owners"], ["telegram:7"]] },
    ],
  });
});

test("called workflows are gathered at any depth, and their faults, inputs and circles are found", () => {
  const calling = (name: string, call: string) => save(`${name}.yaml`, `name: ${name}\nsteps: [{ id: a, ${call} }]`);
  save("file-of-leaf.yaml", "name: leaf\ninputs: { size: { type: number } }\nsteps: [{ id: a, prompt: x }]");
  calling("top", "workflow: Middle");
  calling("middle", "workflow: leaf, inputs: { size: 1 }");
  expect(Object.keys(checked("top").called)).toEqual(["leaf", "middle"]);
  expect(checked("top").definition.steps[0]!.workflow).toBe("middle");

  calling("middle", "workflow: leaf, inputs: { sise: 1 }");
  expect(() => checked("middle")).toThrow(/Did you mean "size"[^]*requires the input "size"/);
  calling("middle", "workflow: top");
  expect(() => checked("top")).toThrow(/middle\.yaml:2.*top → middle → top/);
  calling("leaf", "prompt: x");
  expect(() => checked("leaf")).toThrow("has the same name");
});

test("a plan is checked as a file is, with paths for lines", () => {
  const faultsOf = (steps: object[]) => {
    const result = checkWorkflow({ name: "plan", steps }, desk.library().surroundings(main));
    return "faults" in result ? result.faults.map(formatFault) : [];
  };
  expect(faultsOf([{ id: "a", prompt: "x" }])).toEqual([]);
  expect(faultsOf([{ id: "a", prompt: 1 }])).toEqual([expect.stringMatching(/^steps\[0\]\.prompt: /)]);
  expect(faultsOf([{ id: "a", prompt: "x", needs: ["b"] }])).toEqual([expect.stringContaining('no step "b"')]);
});

test("inputs as a person types them in a chat", () => {
  const flow = workflowSchema.parse({ name: "f", inputs: { topic: {}, count: { default: 1 } }, steps: [{ id: "a" }] });
  expect(typedInputs(flow, "Topic=spring tides x=1 count=3")).toEqual({ topic: "spring tides x=1", count: "3" });
  expect(typedInputs(flow, "topic=“why count=3 fails”")).toEqual({ topic: "why count=3 fails" });
  expect(typedInputs(flow, "spring\ntides count=2")).toEqual({ topic: "spring\ntides", count: "2" });
  expect(() => typedInputs(flow, "topik=tides")).toThrow("topic, count");
});

test("the JSON Schema for editors is up to date", async () => {
  const schema = {
    title: "Switchyard workflow",
    ...z.toJSONSchema(workflowSchema, { target: "draft-7", io: "input" }),
  };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    "../../../../../config/workflow.schema.json",
  );
});
