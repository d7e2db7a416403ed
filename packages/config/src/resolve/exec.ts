// Whether and how an agent runs shell commands.
import type { ExecMode, ExecSettings } from "@switchyard/protocol";
import type { Source } from "../read/source.ts";
import type { ExecSection } from "../schema/shell.ts";
import type { Context } from "./context.ts";
import { locate, settingOf } from "./levels.ts";
import { type Owner, resolveEnv } from "./tool-values.ts";

const STRICTEST_FIRST: readonly ExecMode[] = ["deny", "allowlist", "ask", "auto", "full"];

export function resolveExec(
  shared: ExecSection | undefined,
  own: ExecSection | undefined,
  owner: Owner,
  context: Context,
): ExecSettings {
  const { source } = context;
  const levels = [shared, own];
  const sharedMode = shared && modeOf(shared, source);
  const ownMode = own && modeOf(own, source);
  const mode = STRICTEST_FIRST.find((each) => each === sharedMode || each === ownMode) ?? "auto";
  if (own && ownMode && ownMode !== mode) {
    const message = `This has no effect: the global mode ${mode} is stricter, and holds for all agents.`;
    const remedy = `Remove the global mode, and set mode: ${mode} on each agent that should have it.`;
    source.warn([...source.pathOf(own), "mode"], message, remedy);
  }
  const asksAlways = levels.some((level) => level?.ask === "always" && !level.mode);
  const ceiling = sharedMode === "allowlist" || sharedMode === "ask" ? shared?.allowlist : undefined;
  const allowlist = own && ceiling ? listWithin(ceiling, own, source) : settingOf(levels, "allowlist");
  const env = locate(levels, "env", source);

  return {
    mode,
    allowlist: asksAlways ? [] : (allowlist ?? []),
    timeoutSeconds: own?.timeoutSeconds ?? own?.timeoutSec ?? shared?.timeoutSeconds ?? shared?.timeoutSec ?? 1800,
    env: env ? resolveEnv(env.value, env.path, own?.env ? owner : undefined, context) : {},
  };
}

/** Where the global mode rests on its allowlist, a longer list would widen it as a looser mode does. */
function listWithin(ceiling: string[], own: ExecSection, source: Source): string[] {
  const wanted = own.allowlist ?? ceiling;
  const isCovered = (entry: string): boolean => ceiling.some((allowed) => `${entry} `.startsWith(`${allowed} `));
  const beyond = wanted.filter((entry) => !isCovered(entry));
  if (beyond.length > 0) {
    const message = `These have no effect, since the global allowlist does not cover them: ${beyond.join(", ")}.`;
    source.warn([...source.pathOf(own), "allowlist"], message, "Add them there, or give each agent its own list only.");
  }
  return wanted.filter(isCovered);
}

function modeOf(section: ExecSection, source: Source): ExecMode | undefined {
  const { mode, security, ask } = section;
  if (mode && (security || ask)) {
    const path = [...source.pathOf(section), security ? "security" : "ask"];
    source.warn(path, "This older key is ignored, because mode is set.", "Remove security and ask.");
  }
  if (mode) return mode;
  if (security === "deny") return "deny";
  if (ask === "always") return "ask";
  if (security === "full") return "full";
  if (ask === "on-miss") return "ask";
  // Never asking is no reason to run everything.
  return security || ask ? "allowlist" : undefined;
}
