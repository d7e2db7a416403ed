// Puts settings that some version of OpenClaw keeps elsewhere where Switchyard reads them.
import { isRecord } from "@switchyard/protocol";
import { ensureSection, type Section, sectionAt, sectionsAt, take, valueAt } from "../tree.ts";
import { CHANNELS } from "./channels.ts";

const OTHER_TOP_LEVEL_CHANNELS = ["whatsapp", "signal", "imessage", "msteams"];

/** In order. A setting whose new place is taken stays where it is, and is then reported like any unknown key. */
const MOVES: [from: string, to: string][] = [
  ...[...CHANNELS, ...OTHER_TOP_LEVEL_CHANNELS].map((name): [string, string] => [name, `channels.${name}`]),
  ["agent.tools", "tools"],
  ["agent.bash", "tools.exec"],
  ["tools.bash", "tools.exec"],
  ["agent.sandbox.tools", "tools.sandbox.tools"],
  ["agent.subagents.tools", "tools.subagents.tools"],
  ["agent", "agents.defaults"],
  ["routing.agents", "agents.entries"],
  ["routing.defaultAgentId", "agents.defaults.systemAgent.agentId"],
  ["routing.bindings", "bindings"],
  ["routing.queue", "messages.queue"],
  ["routing.agentToAgent", "tools.agentToAgent"],
  ["routing.allowFrom", "channels.whatsapp.allowFrom"],
  ["routing.groupChat.historyLimit", "messages.groupChat.historyLimit"],
  ["routing.groupChat.mentionPatterns", "messages.groupChat.mentionPatterns"],
  ["gateway.token", "gateway.auth.token"],
  ["memorySearch", "agents.defaults.memorySearch"],
  ["memory.search", "agents.defaults.memorySearch"],
  ["plugins.entries.brave.config.webSearch.apiKey", "tools.web.search.apiKey"],
];

export function respell(settings: Section): void {
  for (const [from, to] of MOVES) move(settings, from, to);
  if (valueAt(settings, "channels", "telegram")) {
    move(settings, "routing.groupChat.requireMention", "channels.telegram.groups.*.requireMention");
  }
  for (const [, server] of sectionsAt(settings, "mcp", "servers")) {
    if (take(server, "disabled") === true) server.enabled = false;
  }
  for (const binding of [settings.bindings].flat()) {
    const match = sectionAt(binding, "match");
    move(match, "provider", "channel");
    move(match, "accountID", "accountId");
  }
}

/** Sections are joined key by key. Sections that the move empties go with it. */
export function move(root: Section, from: string, to: string): void {
  const [fromPath, toPath] = [from.split("."), to.split(".")];
  const [value, present] = [valueAt(root, ...fromPath), valueAt(root, ...toPath)];
  if (value === undefined) return;
  if (isRecord(value) && isRecord(present)) {
    for (const key of Object.keys(value)) move(root, `${from}.${key}`, `${to}.${key}`);
  } else if (present === undefined) {
    ensureSection(root, ...toPath.slice(0, -1))[toPath.at(-1) ?? ""] = value;
    removeWithEmptied(root, fromPath);
  }
}

function removeWithEmptied(section: Section, [key = "", ...rest]: string[]): void {
  const inner = sectionAt(section, key);
  if (rest.length > 0) removeWithEmptied(inner, rest);
  if (rest.length === 0 || Object.keys(inner).length === 0) take(section, key);
}
