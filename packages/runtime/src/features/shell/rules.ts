// Whether a command runs, asks or is refused, and whether it gets a sandbox.
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { ExecSettings, StatusNotice } from "@switchyard/protocol";
import { isToolAllowed, type SandboxSupport } from "@switchyard/tools";

export type Probe = () => Promise<SandboxSupport>;

/** Throws a `ToolError` for what may not even be asked. */
export function needsApproval(
  { mode, allowlist }: ExecSettings,
  { isSandboxed, isListed, escapesContract }: { isSandboxed: boolean; isListed: boolean; escapesContract: boolean },
): boolean {
  if (mode === "full" || isListed) return escapesContract;
  if (mode === "auto") return !isSandboxed;
  if (mode === "ask") return true;
  throw new ToolError(
    `This is not on the allowlist (tools.exec.allowlist), so it did not run. Allowed: ${allowlist.join(", ") || "nothing"}. ` +
      "Use plain words and quotes, with no variables, wildcards, redirections or env.",
  );
}

/** The path of bubblewrap, or nothing for a command that runs on the host. */
export async function sandboxFor({ sandbox }: AgentConfig, probe: Probe): Promise<string | undefined> {
  if (sandbox.mode === "off") return undefined;
  const support = await probe();
  if ("program" in support) return support.program;
  if (sandbox.mode === "auto") return undefined;
  throw new ToolError(
    `The command did not run, since sandbox.mode is "all" and there is no sandbox. ${support.problem}`,
  );
}

/** For git, which the gateway runs itself: where there is no sandbox it runs on the host, whatever the mode. */
export async function sandboxIfAny({ sandbox }: AgentConfig, probe: Probe): Promise<string | undefined> {
  if (sandbox.mode === "off") return undefined;
  const support = await probe();
  return "program" in support ? support.program : undefined;
}

export async function sandboxNotices(agent: AgentConfig, probe: Probe): Promise<StatusNotice[]> {
  const { id, exec, sandbox, toolRules } = agent;
  if (exec.mode === "deny" || !isToolAllowed("exec", toolRules)) return [];
  const support = sandbox.mode === "off" ? { problem: 'sandbox.mode is "off".' } : await probe();
  if ("program" in support) return [];

  const subject = `sandbox of ${id}`;
  if (sandbox.mode === "all") {
    const message = `Every command is refused, since sandbox.mode is "all". ${support.problem}`;
    return [{ severity: "warning", subject, message }];
  }
  const guard =
    exec.mode === "full"
      ? 'They run without approval, since tools.exec.mode is "full".'
      : `Any that the allowlist misses ${exec.mode === "allowlist" ? "is refused" : "needs approval"}.`;
  const message = `Commands are not sandboxed, and can do all that the gateway's user can. ${guard} ${support.problem}`;
  return [{ severity: exec.mode === "full" ? "warning" : "info", subject, message }];
}
