// Every expression must parse, and name only what it will be given.
import type { ASTNode } from "@marcbachmann/cel-js";
import { type Path, suggest } from "@switchyard/config";
import type { Step, Workflow } from "@switchyard/protocol";
import { type Evaluator, ExpressionError, piecesOf } from "../expressions.ts";
import type { Complaint, Report } from "./surroundings.ts";

const EVERYWHERE = ["inputs", "steps", "run"];
const FIELDS = new Map([
  ["run", ["id"]],
  ["step", ["id", "key"]],
]);
const STEP_FIELDS = ["output", "status", "artifacts", "error", "items"];
const CEL_NAMES = "bool bytes cel double google int list map null_type optional string type uint".split(" ");
/** Their first argument names a variable for the others. */
const MACROS = new Set(["all", "exists", "exists_one", "map", "filter", "bind"]);

const WHERE_GIVEN = new Map([
  ["item", "It is for the work of a step that has forEach."],
  ["index", "It is for the work of a step that has forEach."],
  ["output", "It is for rules, verify, critic and undo. An earlier step's is steps.<id>.output."],
  ["artifacts", "It is for rules, verify, critic and undo. An earlier step's are steps.<id>.artifacts."],
]);

interface Setting {
  definition: Workflow;
  evaluator: Evaluator;
  /** The steps whose results can be read. */
  needed: string[];
}

interface Sight extends Setting {
  variables: string[];
}

export function checkStepExpressions(step: Step, setting: Setting, report: Report): void {
  const before = { ...setting, variables: [...EVERYWHERE, "step"] };
  const ofItem = { ...setting, variables: [...before.variables, ...(step.forEach ? ["item", "index"] : [])] };
  const during = { ...setting, variables: [...ofItem.variables, ...(step.after ? ["after"] : [])] };
  const after = { ...setting, variables: [...during.variables, "output", "artifacts"] };

  for (const key of ["if", "forEach"] as const) checkBare(step[key], [key], before, report);
  checkBare(step.after, ["after"], ofItem, report);
  for (const [index, { check }] of step.rules.entries()) checkBare(check, ["rules", index, "check"], after, report);
  const { agent, prompt, ownedPaths, repo, base, args, approval, wait, inputs, resource, verify, critic, undo } = step;
  checkTemplates({ agent, prompt, ownedPaths, repo, base, args, approval, wait, inputs, resource }, [], during, report);
  checkTemplates({ verify, critic }, [], after, report);
  checkTemplates({ undo }, [], { ...after, needed: [...setting.needed, step.id] }, report);
}

export function checkOutputExpressions(definition: Workflow, evaluator: Evaluator, report: Report): void {
  const needed = definition.steps.map(({ id }) => id);
  checkTemplates(definition.output, ["output"], { definition, evaluator, needed, variables: EVERYWHERE }, report);
}

function checkTemplates(value: unknown, path: Path, sight: Sight, report: Report): void {
  if (typeof value === "object" && value !== null) {
    for (const [key, item] of Object.entries(value))
      checkTemplates(item, [...path, Array.isArray(value) ? Number(key) : key], sight, report);
  }
  if (typeof value !== "string") return;
  reportingSyntax(path, report, () => {
    for (const piece of piecesOf(value)) {
      if (typeof piece !== "string") checkBare(piece.expression, path, sight, report);
    }
  });
}

function checkBare(expression: string | undefined, path: Path, sight: Sight, report: Report): void {
  if (expression === undefined) return;
  const dashed = dashedName(expression, sight);
  if (dashed) return report(path, dashed.message, dashed.remedy);
  reportingSyntax(path, report, () => {
    for (const chain of chainsIn(sight.evaluator.parse(expression), CEL_NAMES)) {
      const complaint = complaintAbout(chain, sight);
      if (complaint) report(path, complaint.message, complaint.remedy);
    }
  });
}

function reportingSyntax(path: Path, report: Report, check: () => void): void {
  try {
    check();
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const message = `${error.message.replace(/^./, (first) => first.toUpperCase())}.`;
    report(path, message, "Write CEL, such as ${{ inputs.topic }}. For the text ${{ itself, write ${{ '${{' }}.");
  }
}

function dashedName(expression: string, { definition }: Sight): Complaint | undefined {
  const declared = { steps: definition.steps.map(({ id }) => id), inputs: Object.keys(definition.inputs) };
  for (const [, root, name = ""] of expression.matchAll(/\b(steps|inputs)\.(\w+-[\w-]*)/g)) {
    if (declared[root === "steps" ? "steps" : "inputs"].includes(name))
      return { message: `The dash in ${root}.${name} is read as a subtraction.`, remedy: `Write ${root}['${name}'].` };
  }
  return undefined;
}

function complaintAbout([root = "", name, field]: string[], sight: Sight): Complaint | undefined {
  const { definition, variables, needed } = sight;
  if (!variables.includes(root))
    return { message: `There is no "${root}" here.`, remedy: WHERE_GIVEN.get(root) ?? suggest(root, variables) };
  if (name === undefined) return undefined;
  if (root === "inputs") {
    const declared = Object.keys(definition.inputs);
    const remedy = `Declare it under inputs. ${declared.length > 0 ? suggest(name, declared) : ""}`.trim();
    return declared.includes(name) ? undefined : { message: `There is no input "${name}".`, remedy };
  }
  if (root !== "steps") return unknownField(root, name, FIELDS.get(root));
  const ids = definition.steps.map(({ id }) => id);
  if (!ids.includes(name)) return { message: `There is no step "${name}".`, remedy: suggest(name, ids) };
  if (!needed.includes(name))
    return { message: `This step does not need "${name}", which may not have run.`, remedy: "Add it to needs." };
  return field === undefined ? undefined : unknownField(`steps.${name}`, field, STEP_FIELDS);
}

function unknownField(owner: string, field: string, fields: string[] | undefined): Complaint | undefined {
  if (!fields || fields.includes(field)) return undefined;
  return { message: `There is no ${owner}.${field}.`, remedy: suggest(field, fields) };
}

/** Each free variable with the fields that are taken from it, such as `["steps", "build", "output"]`. */
function chainsIn(tree: unknown, bound: readonly string[]): string[][] {
  if (Array.isArray(tree)) return tree.flatMap((branch) => chainsIn(branch, bound));
  if (typeof tree !== "object" || tree === null || !("op" in tree)) return [];
  const node = tree as ASTNode;
  const chain = chainOf(node);
  if (chain) return bound.includes(chain[0] ?? "") ? [] : [chain];
  if (node.op === "rcall" && MACROS.has(node.args[0])) {
    const [, receiver, [variable, ...body]] = node.args;
    if (variable?.op === "id") return [...chainsIn(receiver, bound), ...chainsIn(body, [...bound, variable.args])];
  }
  return chainsIn(node.args, bound);
}

function chainOf(node: ASTNode): string[] | undefined {
  if (node.op === "id") return [node.args];
  if (node.op !== "." && node.op !== ".?" && node.op !== "[]" && node.op !== "[?]") return undefined;
  const [owner, key] = node.args;
  const field = typeof key === "object" && key.op === "value" ? key.args : key;
  const chain = chainOf(owner);
  return chain && typeof field === "string" ? [...chain, field] : undefined;
}
