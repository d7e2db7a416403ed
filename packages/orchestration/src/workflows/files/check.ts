// Everything that can be known to be wrong with a workflow before it starts. It reads no file and changes nothing.
import { type Fault, formatPath, readApprovers, suggest } from "@switchyard/config";
import { RequestError, type Step, type Workflow, workflowSchema } from "@switchyard/protocol";
import { checkedInputs } from "../inputs.ts";
import { checkKind } from "./kinds.ts";
import { agentAt, checkNames } from "./names.ts";
import { checkNeeds } from "./needs.ts";
import { checkOutputExpressions, checkStepExpressions } from "./references.ts";
import { type Checked, type Report, type Surroundings, within } from "./surroundings.ts";

/** Gives all faults at once. The definition has its defaults, and each name in its one spelling. */
export function checkWorkflow(value: unknown, given: Surroundings): Checked | { faults: Fault[] } {
  const faults: Fault[] = [];
  const report: Report = (path, message, remedy) => void faults.push({ path, message, remedy });
  const parsed = workflowSchema.safeParse(value);
  if (!parsed.success) {
    for (const { path, message } of parsed.error.issues) {
      const keys = path.filter((key) => typeof key !== "symbol");
      report(keys, "This value cannot be used.", message);
    }
    return { faults };
  }

  const definition = parsed.data;
  const agent = agentAt(definition.agent, given.agent, given, within(report, "agent"));
  const surroundings = { ...given, agent: agent ?? given.agent };
  if (definition.agent !== undefined) definition.agent = surroundings.agent.id;
  checkDefaults(definition, report);
  const ancestorsOf = checkNeeds(definition.steps, within(report, "steps"));
  const called: Checked["called"] = {};
  for (const [index, step] of definition.steps.entries()) {
    const reportStep = within(report, "steps", index);
    checkKind(step, reportStep);
    checkNames(step, surroundings, reportStep);
    checkStepExpressions(step, { definition, needed: ancestorsOf(step), ...surroundings }, reportStep);
    checkMerge(step, ancestorsOf(step), reportStep);
    step.approvers &&= checkedApprovers(step.approvers, within(reportStep, "approvers"));
    Object.assign(called, calledBy(step, surroundings, reportStep));
  }
  checkOutputExpressions(definition, surroundings.evaluator, report);
  return faults.length > 0 ? { faults } : { definition, called };
}

/** For a workflow that has no file, and so no lines. */
export function formatFault({ path, message, remedy }: Fault): string {
  return `${formatPath(path) || "the whole"}: ${message} ${remedy}`;
}

function checkDefaults(definition: Workflow, report: Report): void {
  for (const [name, input] of Object.entries(definition.inputs)) {
    if (input.default === undefined) continue;
    try {
      input.default = checkedInputs({ ...definition, inputs: { [name]: input } }, {})[name];
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      report(["inputs", name, "default"], `This is not of the type ${input.type}.`, "Change the default, or the type.");
    }
  }
}

function checkMerge({ merge }: Step, needed: string[], report: Report): void {
  for (const [index, id] of (merge?.from ?? []).entries()) {
    if (!needed.includes(id))
      report(["merge", "from", index], `"${id}" is no step that this one needs.`, "Check its id, and add it to needs.");
  }
}

function checkedApprovers(stages: string[][], report: Report): string[][] {
  if (stages.length === 0) report([], "Nobody is listed, so nobody could approve.", "List someone, or remove the key.");
  return stages.map((stage, index) => {
    const { people, problems } = readApprovers(stage);
    for (const { message, remedy } of problems) report([index], message, remedy);
    return people;
  });
}

function calledBy(step: Step, { callee, agent }: Surroundings, report: Report): Checked["called"] {
  if (step.workflow === undefined) return {};
  const found = callee?.(step.workflow, agent) ?? {
    message: "No other workflow can be called here.",
    remedy: "Write its steps out.",
  };
  if ("message" in found) {
    report(["workflow"], found.message, found.remedy);
    return {};
  }
  const { name, inputs } = found.definition;
  const declared = Object.keys(inputs);
  const passed = Object.keys(step.inputs ?? {});
  for (const input of passed.filter((each) => !declared.includes(each))) {
    const remedy = declared.length > 0 ? suggest(input, declared) : "Remove it.";
    report(["inputs", input], `The workflow ${name} has no such input.`, remedy);
  }
  for (const input of declared.filter((each) => !passed.includes(each) && inputs[each]?.default === undefined))
    report(["workflow"], `The workflow ${name} requires the input "${input}".`, "Give it under inputs.");
  step.workflow = name;
  return { ...found.called, [name]: found.definition };
}
