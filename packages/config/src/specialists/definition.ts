// What one agent file says, before it is fitted to an agent.
import { basename, extname } from "node:path";
import { clip, type Diagnostic, type Specialist, THINK_LEVELS, type ThinkLevel } from "@switchyard/protocol";
import { suggest } from "../diagnostics.ts";
import { readTextFile } from "../files.ts";
import { type Field, type Place, readMarkdown, readToml, Unusable, WHOLE_FILE } from "./fields.ts";
import { type KnownFields, sortFields } from "./keys.ts";
import { leavesWritingTool, readToolList } from "./tools.ts";

const MAX_DESCRIPTION_CHARS = 1000;
const MAX_INSTRUCTION_CHARS = 100_000;
const NAME = /^[\p{L}\d][\p{L}\p{M}\d._-]{0,63}$/u;
/** The roles of a task that name no specialist. */
const PLAIN_ROLES = ["leaf", "default"];

const PERMISSION_MODES = ["default", "manual", "auto", "acceptEdits", "dontAsk", "bypassPermissions", "plan"];
const SANDBOX_MODES = ["read-only", "workspace-write", "danger-full-access"];
const OTHER_EFFORTS: ReadonlyMap<string, ThinkLevel> = new Map([
  ["none", "off"],
  ["xhigh", "high"],
  ["max", "high"],
]);

export interface Definition {
  specialist: Specialist & { file: string };
  /** As written. Which model it means depends on the agent. */
  model?: Place & { name: string };
  servers?: Place & { wanted: string[]; switchedOff: string[] };
}

export interface FileReading {
  /** Absent if the file cannot be used. */
  definition?: Definition;
  problems: Diagnostic[];
}

type Warn = (place: Place, message: string, remedy: string) => void;

export function warning(file: string, { key, line }: Place, message: string, remedy: string): Diagnostic {
  return { severity: "warning", file, line, key: key.slice(0, 40), message, remedy };
}

export function readDefinition(file: string): FileReading {
  const content = readTextFile(file);
  const problems: Diagnostic[] = [];
  try {
    if (content.kind === "missing") throw new Unusable(WHOLE_FILE, "This link leads nowhere.", "Mend or remove it.");
    if (content.kind === "unreadable") throw new Unusable(WHOLE_FILE, content.message, content.remedy);
    const definition = define(file, content.text, (...finding) => problems.push(warning(file, ...finding)));
    return { definition, problems };
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return { problems: [warning(file, error.place, `${error.message} This specialist is left out.`, error.remedy)] };
  }
}

function define(file: string, text: string, warn: Warn): Definition {
  const { fields, body } = extname(file).toLowerCase() === ".toml" ? readToml(text) : readMarkdown(text);
  if (body.length > MAX_INSTRUCTION_CHARS) {
    throw new Unusable(WHOLE_FILE, `Its instructions exceed ${MAX_INSTRUCTION_CHARS} characters.`, "Shorten them.");
  }
  const { known, ignored } = sortFields(fields);
  for (const field of ignored) {
    warn(field, "Switchyard does not support this key, and ignores it.", "Remove it, or do not rely on its effect.");
  }
  const specialist = {
    name: nameOf(known.name, file),
    description: descriptionOf(known.description, warn),
    instructions: body,
    file,
    ...rightsOf(known, warn),
    think: known.effort && thinkOf(known.effort, warn),
    maxSteps: known.maxTurns && stepsOf(known.maxTurns),
    isolation: choiceOf(known.isolation, ["worktree", "none"]) === "worktree" ? ("worktree" as const) : undefined,
  };
  return {
    specialist,
    model: known.model && { key: known.model.key, line: known.model.line, name: known.model.word },
    servers: known.mcpServers && serversOf(known.mcpServers),
  };
}

function nameOf(field: Field | undefined, file: string): string {
  const name = (field?.word || basename(file, extname(file))).normalize().toLowerCase().replace(/\s+/g, "-");
  if (PLAIN_ROLES.includes(name)) {
    throw new Unusable(field ?? WHOLE_FILE, `The role "${name}" has a meaning of its own.`, "Give it another name.");
  }
  if (NAME.test(name)) return name;
  throw new Unusable(
    field ?? WHOLE_FILE,
    "Its name cannot be used.",
    "Give it a name of up to 64 letters, digits and dashes.",
  );
}

/** Every prompt holds it, so Claude Code's examples, which show calls of its own tools, are left out. */
function descriptionOf(field: Field | undefined, warn: Warn): string {
  const text = (field?.text ?? "").replace(/\\+n/g, " ").replace(/\s+/g, " ");
  const description = (text.replace(/(\bExamples?: ?)?(- )?<examples?>.*/i, "").trim() || text).trim();
  if (!field || !description) {
    throw new Unusable(field ?? WHOLE_FILE, "It has no description.", "Add a description that says when to choose it.");
  }
  if (description.length <= MAX_DESCRIPTION_CHARS) return description;
  warn(field, `Only its first ${MAX_DESCRIPTION_CHARS} characters are used.`, "Move the rest into the instructions.");
  return clip(description, MAX_DESCRIPTION_CHARS - 1);
}

function rightsOf(known: KnownFields, warn: Warn): Pick<Specialist, "toolRules" | "isReadOnly"> {
  const allow = known.tools && toolsOf(known.tools, "so the agent's own tool policy decides", warn);
  const deny = known.disallowedTools && toolsOf(known.disallowedTools, "so the whole tool is taken away", warn);
  const permissionMode = choiceOf(known.permissionMode, PERMISSION_MODES);
  const sandboxMode = choiceOf(known.sandbox_mode, SANDBOX_MODES);
  return {
    toolRules: (allow ?? deny) && { allow, deny },
    isReadOnly: permissionMode === "plan" || sandboxMode === "read-only" || !leavesWritingTool(allow, deny ?? []),
  };
}

function toolsOf(field: Field, effectOfPattern: string, warn: Warn): string[] {
  const { tools, unknown, withPattern } = readToolList(field);
  if (unknown.length > 0) {
    const names = unknown.slice(0, 10).map((name) => `"${name.slice(0, 40)}"`);
    warn(field, `No tool is called ${names.join(" or ")}.`, "Check the spelling. An MCP tool is mcp__server__tool.");
  }
  if (withPattern.length > 0) {
    const message = `The pattern after ${withPattern.join(" and ")} is not applied, ${effectOfPattern}.`;
    warn(field, message, "Remove the pattern. tools.exec.allowlist limits an agent's commands.");
  }
  return tools;
}

function choiceOf(field: Field | undefined, choices: string[]): string | undefined {
  if (!field) return undefined;
  const fold = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "");
  const choice = choices.find((each) => fold(each) === fold(field.word));
  if (choice) return choice;
  throw new Unusable(field, "This is not one of the values that the key takes.", suggest(field.word, choices));
}

function thinkOf(field: Field, warn: Warn): ThinkLevel | undefined {
  const word = field.word.toLowerCase();
  const level = THINK_LEVELS.find((each) => each === word) ?? OTHER_EFFORTS.get(word);
  if (!level) warn(field, "This is no level of effort, so it is ignored.", suggest(word, THINK_LEVELS));
  return level;
}

function stepsOf(field: Field): number {
  if (/^[1-9]\d{0,8}$/.test(field.word)) return Number(field.word);
  throw new Unusable(field, "This must be a whole number of at least 1.", "Write one here, or remove the key.");
}

/** Only the names count. A server that the file defines is never started. */
function serversOf(field: Field): Definition["servers"] {
  const wanted: string[] = [];
  const switchedOff: string[] = [];
  for (const item of [field.value()].flat()) {
    if (typeof item === "string") wanted.push(...namesIn(item, field));
    if (!isTable(item)) continue;
    for (const [name, server] of Object.entries(item)) {
      const list = isTable(server) && server.enabled === false ? switchedOff : wanted;
      list.push(name.toLowerCase());
    }
  }
  return { key: field.key, line: field.line, wanted, switchedOff };
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function namesIn(text: string, field: Field): string[] {
  // Text with a colon is a definition that YAML could not read, and may hold a key.
  if (text.includes(":")) throw new Unusable(field, "This is not valid YAML.", "List the servers' names.");
  return text.toLowerCase().match(/\w[\w-]*/g) ?? [];
}
