// Webhooks: each mapping's credential, filter, action and chat.
import {
  BUILT_IN_HOOKS,
  cardDraftSchema,
  type HookAction,
  type HookCredential,
  type HookMapping,
  type HookSettings,
  STRONG_SECRET_CHARS,
} from "@switchyard/protocol";
import type { Config } from "../config.ts";
import { findHookTarget } from "../hook-target.ts";
import type { Path } from "../read/source.ts";
import { expand, reportUnset } from "../read/variables.ts";
import type { HooksSection, MappingSection } from "../schema/hooks.ts";
import type { Context } from "./context.ts";
import { resolveAgentId, resolveAgentIds, type Roster } from "./roster.ts";

const NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;
const AGENT_KEYS = ["messageTemplate", "textTemplate", "timeoutSeconds"] as const;
const CARD_KEYS = ["titleTemplate", "bodyTemplate", "assignee", "board", "priority"] as const;

interface Scope extends Context, Pick<Config, "gateway" | "accounts"> {
  roster: Roster;
}

/** Undefined while hooks are off. */
export function resolveHooks(section: HooksSection, scope: Scope): HookSettings | undefined {
  const { source, roster } = scope;
  const { mappings = [], allowedAgentIds = [roster.defaultAgentId] } = section;
  if (!section.enabled) {
    if (section.enabled === undefined && (section.token !== undefined || mappings.length > 0)) {
      source.warn(["hooks"], "Webhooks are off, so this has no effect.", "Add enabled: true.");
    }
    keepSecret(section, scope);
    return undefined;
  }
  if (section.token === undefined && mappings.length === 0) {
    source.warn(["hooks"], "No webhook can be called.", "Add a token, or a mapping with its own token or secret.");
  }
  const token = resolveSecret(section.token, ["hooks", "token"], scope);
  return {
    token,
    allowedAgentIds: resolveAgentIds(allowedAgentIds, ["hooks", "allowedAgentIds"], roster, source),
    maxBodyBytes: section.maxBodyBytes ?? 256 * 1024,
    maxWaiting: section.maxWaiting ?? 100,
    mappings: mappings.map((mapping) => resolveMapping(mapping, token, scope)),
  };
}

/** What is switched off is not checked, but still masked. */
function keepSecret({ token, mappings = [] }: HooksSection, { secrets, variables }: Scope): void {
  for (const written of [token, ...mappings.flatMap((mapping) => [mapping.token, mapping.secret])]) {
    const { text, unset } = expand(written ?? "", (name) => variables.get(name));
    if (unset.length === 0) secrets.add(text.trim());
  }
}

function resolveMapping(mapping: MappingSection, sharedToken: string | undefined, scope: Scope): HookMapping {
  const { source, accounts } = scope;
  const path = source.pathOf(mapping);
  const name = mapping.match.path.toLowerCase().replace(/^\/?hooks\/|^\/|\/$/g, "");
  if (!NAME.test(name)) {
    source.error([...path, "match", "path"], "This is not a name.", "Use up to 64 letters, digits, - and _.");
  } else if (BUILT_IN_HOOKS.includes(name)) {
    source.error([...path, "match", "path"], `/hooks/${name} is built in.`, "Choose another name.");
  }

  const deliver = mapping.deliver ?? (mapping.action === "wake" || undefined);
  const found = findHookTarget({ ...mapping, deliver }, accounts);
  if ("problem" in found) source.error([...path, "to"], found.problem, found.remedy);
  return {
    name,
    credential: resolveCredential(mapping, sharedToken, scope),
    filter: filterOf(mapping.match),
    action: resolveAction(mapping, scope),
    target: "target" in found ? found.target : "nobody",
  };
}

function filterOf({ source, headers = {}, fields = {} }: MappingSection["match"]): HookMapping["filter"] {
  const onHeaders = Object.entries(headers).map(([name, value]) => [`headers.${name.toLowerCase()}`, value] as const);
  const onFields = Object.entries(source === undefined ? fields : { ...fields, source }).map(
    ([name, value]) => [`payload.${name}`, value] as const,
  );
  return Object.fromEntries([...onHeaders, ...onFields]);
}

function resolveCredential(mapping: MappingSection, sharedToken: string | undefined, scope: Scope): HookCredential {
  const path = scope.source.pathOf(mapping);
  const token = resolveSecret(mapping.token, [...path, "token"], scope);
  const secret = resolveSecret(mapping.secret, [...path, "secret"], scope);
  if (token !== undefined && secret !== undefined) {
    scope.source.error([...path, "secret"], "A mapping takes a token or a secret, not both.", "Remove one.");
  } else if ((token ?? secret ?? sharedToken) === undefined) {
    scope.source.error(path, "Nothing guards this hook.", "Give it a token or a secret, or set hooks.token.");
  }
  return secret === undefined
    ? { kind: "token", value: token ?? sharedToken ?? "" }
    : { kind: "signature", value: secret };
}

function resolveSecret(written: string | undefined, path: Path, scope: Scope): string | undefined {
  if (written === undefined) return undefined;
  const { source, variables, gateway } = scope;
  const { text, unset } = expand(written, (name) => variables.get(name));
  const secret = text.trim();
  scope.secrets.add(secret);
  if (unset.length > 0) {
    reportUnset(source, path, unset, scope.envFile);
  } else if (!secret) {
    source.error(path, "This is blank.", "Fill it in, or remove the key.");
  } else if (secret === gateway.token || secret === gateway.readToken) {
    source.error(path, "This is also a token of the gateway itself.", "Give it a value of its own.");
  } else if (secret.length < STRONG_SECRET_CHARS) {
    source.warn(path, "This is short enough to guess.", `Use ${STRONG_SECRET_CHARS} or more random characters.`);
  }
  return secret;
}

function resolveAction(mapping: MappingSection, scope: Scope): HookAction {
  const { action, workflow = "", inputs = {}, event = "" } = mapping;
  if (action !== "workflow") refuseKeys(mapping, ["workflow", "inputs"], "This is only for action: workflow.", scope);
  if (action !== "signal") refuseKeys(mapping, ["event"], "This is only for action: signal.", scope);
  if (action === "card") return resolveCard(mapping, scope);
  if (action !== "workflow" && action !== "signal") return resolveRun(mapping, scope);

  refuseKeys(mapping, [...AGENT_KEYS, ...CARD_KEYS], `This is not for action: ${action}.`, scope);
  if (action === "signal") {
    refuseKeys(mapping, ["agentId", "deliver", "to"], "This is not for action: signal.", scope);
    if (!event) requireKey(mapping, "event", "Write the event that workflows wait for.", scope);
    return { kind: "signal", event };
  }
  if (!workflow) requireKey(mapping, "workflow", "Write the workflow's name.", scope);
  const agentId = resolveAgent(mapping, "agentId", scope) ?? scope.roster.defaultAgentId;
  return { kind: "workflow", workflow, agentId, inputs };
}

function resolveRun(mapping: MappingSection, scope: Scope): HookAction {
  refuseKeys(mapping, CARD_KEYS, "This is only for action: card.", scope);
  const template = mapping.messageTemplate ?? mapping.textTemplate;
  if (template === undefined) requireKey(mapping, "messageTemplate", "Write what the agent is to do.", scope);
  const agentId = resolveAgent(mapping, "agentId", scope) ?? scope.roster.defaultAgentId;
  return { kind: "agent", agentId, template: template ?? "", timeoutSeconds: mapping.timeoutSeconds };
}

function resolveCard(mapping: MappingSection, scope: Scope): HookAction {
  refuseKeys(mapping, AGENT_KEYS, "This is not for action: card.", scope);
  const { titleTemplate: title = "", bodyTemplate: body = "", priority = 0 } = mapping;
  if (!title) requireKey(mapping, "titleTemplate", "Write the card's title.", scope);
  const board = cardDraftSchema.shape.board.safeParse(mapping.board);
  for (const { message } of board.error?.issues ?? []) {
    scope.source.error([...scope.source.pathOf(mapping), "board"], "This is not a board's name.", message);
  }
  const assignee = resolveAgent(mapping, "assignee", scope) ?? resolveAgent(mapping, "agentId", scope);
  return { kind: "card", title, body, assignee, board: board.data, priority };
}

function resolveAgent(mapping: MappingSection, key: "agentId" | "assignee", scope: Scope): string | undefined {
  const { source, roster } = scope;
  const written = mapping[key];
  return written === undefined ? undefined : resolveAgentId(written, [...source.pathOf(mapping), key], roster, source);
}

function requireKey(mapping: MappingSection, key: keyof MappingSection, remedy: string, { source }: Scope): void {
  source.error([...source.pathOf(mapping), key], "This key is required.", remedy);
}

function refuseKeys(
  mapping: MappingSection,
  keys: readonly (keyof MappingSection)[],
  message: string,
  { source }: Scope,
): void {
  for (const key of keys.filter((each) => mapping[each] !== undefined)) {
    source.error([...source.pathOf(mapping), key], message, "Remove it, or change the action.");
  }
}
