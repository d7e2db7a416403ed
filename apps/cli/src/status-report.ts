// The gateway's status, for a person to read.
import { formatDiagnostic } from "@switchyard/config";
import { type AccountStatus, type ConfigStatus, type MethodResult, plural } from "@switchyard/protocol";
import { section } from "./help.ts";
import { commandLine } from "./invocation.ts";
import { nodeLines } from "./node-report.ts";
import { dollars, duration, oneLine, table } from "./output.ts";

type Status = MethodResult<"status">;

export function statusReport(status: Status, now: number): string {
  const { version, ready, uptimeSeconds, pid } = status;
  const sections = {
    Paused: pauseLines(status),
    Store: status.store.problem ? [status.store.problem] : [],
    Configuration: configLines(status.config),
    Nodes: clusterLines(status),
    Channels: channelLines(status.channels),
    Agents: table(
      status.agents.map(({ id, isDefault, model, workspace }) => [
        isDefault ? `${id} (default)` : id,
        model,
        workspace,
      ]),
    ),
    "Troubled models": status.troubledModels.map(({ model, problem, retryAt }) =>
      oneLine(`${model}, tried last for another ${duration((retryAt - now) / 1000)}: ${problem}`),
    ),
    Notices: status.notices.map(({ severity, subject, message }) =>
      oneLine(`${severity === "warning" ? "Warning: " : ""}${subject}: ${message}`),
    ),
    Work: workLines(status),
    Today: [usageLine(status.usage)],
  };
  return [
    `Switchyard ${version} is ${ready ? "ready" : "NOT ready"} (pid ${pid}, up ${duration(uptimeSeconds)}).`,
    ...Object.entries(sections)
      .filter(([, lines]) => lines.length > 0)
      .map(([title, lines]) => section(title, lines)),
  ].join("\n");
}

function pauseLines({ pausedBy }: Status): string[] {
  if (pausedBy === null) return [];
  return [`All model calls were halted by ${oneLine(pausedBy)}. To go on: ${commandLine("resume")}`];
}

function clusterLines({ nodes }: Status): string[] {
  if (nodes.length === 0) return [];
  const isAnyServing = nodes.some(({ isDraining }) => !isDraining);
  return [
    ...nodeLines(nodes),
    ...(isAnyServing ? [] : [`None is serving. To go on: ${commandLine("nodes", "resume")}`]),
  ];
}

function configLines({ file, serving, diagnostics, needsRestart }: ConfigStatus): string[] {
  return [
    serving === "file" ? file : `${file} has errors, so its last good version is serving.`,
    ...diagnostics.flatMap((diagnostic) => formatDiagnostic(diagnostic).split("\n")),
    ...(needsRestart.length > 0 ? [`Restart the gateway to apply: ${needsRestart.join(", ")}`] : []),
  ];
}

function channelLines(accounts: AccountStatus[]): string[] {
  if (accounts.length === 0) return ["None is configured."];
  const rows = table(
    accounts.map(({ channel, accountId, state, identity }) => [`${channel}/${accountId}`, state, identity ?? ""]),
  );
  return rows.flatMap((row, index) => {
    const problem = accounts[index]?.problem;
    return problem ? [row, `  ${oneLine(problem)}`] : [row];
  });
}

function workLines({ runs, heldMessages, deliveries, abandonedJobs, pairingRequests, approvals }: Status): string[] {
  const lines = [
    `Runs: ${runs.running} running, ${runs.queued} queued, ${runs.waiting} waiting`,
    `Messages to send: ${deliveries.pending}`,
  ];
  if (approvals > 0) lines.push(`${plural(approvals, "request")} for a person: ${commandLine("approvals", "list")}`);
  if (heldMessages > 0) {
    lines.push(`${plural(heldMessages, "message")} held while attachments are fetched: ${commandLine("why")}`);
  }
  if (deliveries.undelivered > 0) {
    lines.push(`${plural(deliveries.undelivered, "undelivered message")}: ${commandLine("deliveries", "list")}`);
  }
  if (abandonedJobs > 0) lines.push(`${plural(abandonedJobs, "job")} set aside after failing; the log says why`);
  if (pairingRequests > 0) {
    lines.push(`${plural(pairingRequests, "pairing request")}: ${commandLine("pairing", "list")}`);
  }
  return lines;
}

function usageLine({ calls, tokens, usd }: Status["usage"]): string {
  return `${plural(calls, "model call")}, ${plural(tokens, "token")}, ${dollars(usd)} on models with a price`;
}
