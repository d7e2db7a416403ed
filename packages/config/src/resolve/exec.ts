// Whether and how an agent runs shell commands.
import type { ExecMode, ExecSettings } from "@switchyard/protocol";
import type { Source } from "../read/source.ts";
import type { ExecSection } from "../schema/shell.ts";
import type { Context } from "./context.ts";
import { locate, settingOf } from "./levels.ts";
import { type Owner, resolveEnv } from "./tool-values.ts";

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
  if (own && ownMode && ownMode !== "deny" && sharedMode === "deny") {
    const remedy = "Remove the global deny, and set mode: deny on each agent that should have no shell.";
    source.warn([...source.pathOf(own), "mode"], "This has no effect: the global deny holds for all agents.", remedy);
  }
  const deciding = ownMode ? own : shared;
  const asksAlways = deciding?.ask === "always" && !deciding.mode;
  const env = locate(levels, "env", source);

  return {
    mode: sharedMode === "deny" ? "deny" : (ownMode ?? sharedMode ?? "auto"),
    allowlist: asksAlways ? [] : (settingOf(levels, "allowlist") ?? []),
    timeoutSeconds: own?.timeoutSeconds ?? own?.timeoutSec ?? shared?.timeoutSeconds ?? shared?.timeoutSec ?? 1800,
    env: env ? resolveEnv(env.value, env.path, own?.env ? owner : undefined, context) : {},
  };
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
