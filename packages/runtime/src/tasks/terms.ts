// From a task's contract to the terms that the runtime enforces. Terms only ever narrow on their way down the tree.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { type Specialist, TOOL_ALIASES, TOOL_GROUPS, type ToolRules } from "@switchyard/protocol";
import type { RunTerms } from "@switchyard/store";
import { privateFolder } from "@switchyard/tools";
import type { Caller } from "../tools/context.ts";
import { ACTIONS, type Action, type Contract } from "./contract.ts";
import { holds, plainPath } from "./ownership.ts";

const TOOLS_OF: Record<Action, string[]> = {
  read: ["read", "ls", "find", "grep", "group:memory"],
  run: ["group:runtime"],
  write: ["write", "memory_save"],
  network: ["group:web", "group:plugins"],
};

/** Hermes's names for sets of tools. */
const TOOLSETS = new Map(
  Object.entries({ terminal: "group:runtime", file: "group:fs", web: "group:web", memory: "group:memory" }),
);

/** What any run started by this one is bound by. */
export function inheritedTerms({ run, agent }: Caller, target: AgentConfig): RunTerms {
  const { toolRules, ownedPaths, forbiddenPaths, isOffline, folder } = run.terms;
  if (target.id === agent.id) return { toolRules, ownedPaths, forbiddenPaths, isOffline, folder };
  // Paths mean nothing in another workspace, so a run that is held to some can have nothing changed there.
  return {
    toolRules,
    isOffline,
    ownedPaths: ownedPaths || forbiddenPaths || run.terms.worktreeOf !== undefined ? [] : undefined,
  };
}

export function termsOf(contract: Contract, caller: Caller, target: AgentConfig, specialist?: Specialist): RunTerms {
  const above = inheritedTerms(caller, target);
  const folder = join(target.workspace, above.folder ?? "");
  const forbidden = (contract.forbidden ?? []).flatMap(withToolsOfDeed);
  const withheld = ACTIONS.filter(
    (action) => forbidden.includes(action) || contract.allowed?.includes(action) === false,
  );
  if (specialist?.isReadOnly) withheld.push("write");

  const forbiddenPaths = [
    ...(above.forbiddenPaths ?? []),
    ...forbidden.filter(isPath).map((path) => plainPath(path, folder)),
  ];
  const owned = withheld.includes("write") ? [] : contract.ownedPaths?.map((path) => plainPath(path, folder));
  const stray = owned?.find((path) => above.ownedPaths?.some((held) => holds(held, path)) === false);
  if (stray !== undefined)
    throw new ToolError(`You do not own "${stray || "."}", so you cannot hand it on. Nothing was started.`);

  const rules: ToolRules = {
    allow: contract.toolsets?.length ? contract.toolsets.map((name) => TOOLSETS.get(name) ?? name) : undefined,
    deny: [...withheld.flatMap((action) => TOOLS_OF[action]), ...forbidden.filter(isToolName)],
  };
  const isolation = contract.isolation ?? specialist?.isolation;
  return {
    ...above,
    toolRules: [...(above.toolRules ?? []), rules, ...(specialist?.toolRules ? [specialist.toolRules] : [])],
    ownedPaths: owned ?? above.ownedPaths,
    forbiddenPaths: forbiddenPaths.length > 0 ? forbiddenPaths : undefined,
    isOffline: above.isOffline || withheld.includes("network") || undefined,
    instructions: specialist?.instructions,
    model: contract.model ? modelNamed(target, contract.model) : specialist?.model,
    think: specialist?.think,
    harness: contract.harness && harnessNamed(caller.agent, contract.harness),
    outputSchema: contract.outputSchema,
    retryPolicy: contract.retryPolicy,
    ...(isolation && worktreeTerms(contract, caller, above, folder)),
  };
}

function worktreeTerms({ repo = "" }: Contract, { audience }: Caller, above: RunTerms, folder: string): RunTerms {
  if (above.folder !== undefined || above.ownedPaths || above.forbiddenPaths) {
    throw new ToolError("A task that is held to certain paths cannot open a worktree. Nothing was started.");
  }
  const name = randomBytes(5).toString("hex");
  return { worktreeOf: plainPath(repo, folder), folder: `${privateFolder(audience)}worktrees/${name}` };
}

/** Having children and asking the person are deeds that tools do, in whatever words they are forbidden. */
function withToolsOfDeed(entry: string): string[] {
  if (/^(spawn(ing)?|delegat(e|ing|ion)|sub-?agents?)(\s|$)/i.test(entry)) return ["delegate_task", "sessions_spawn"];
  return /^ask(ing)?(\s|$)/i.test(entry) ? ["clarify"] : [entry];
}

function isToolName(entry: string): boolean {
  const name = entry.toLowerCase();
  const isKnown = TOOL_ALIASES.has(name) || [...TOOL_GROUPS.values()].some((tools) => tools.includes(name));
  return isKnown || TOOL_GROUPS.has(name) || /^[\w-]+__[\w*-]+$/.test(name);
}

/** An entry with spaces is a deed in words, which only the brief can carry. */
function isPath(entry: string): boolean {
  return /^\S+$/.test(entry) && !isToolName(entry) && !ACTIONS.some((action) => action === entry);
}

function modelNamed(agent: AgentConfig, name: string): string {
  const listed = agent.listedModels();
  const model = listed.find(({ ref }) => ref === name) ?? listed.find(({ id }) => id === name);
  if (model) return model.ref;
  throw new ToolError(
    `There is no model "${name}". Nothing was started. Choose from: ${listed.map(({ ref }) => ref).join(", ")}.`,
  );
}

function harnessNamed({ harnesses }: AgentConfig, name: string): string {
  const names = harnesses.map((harness) => harness.name);
  if (names.includes(name.toLowerCase())) return name.toLowerCase();
  throw new ToolError(
    `You may not start the harness "${name}" (acp.allowedAgents). Nothing was started. You may start: ${names.join(", ") || "none"}.`,
  );
}
