import { type MethodResult, plural } from "@switchyard/protocol";

export type Status = MethodResult<"status">;

export interface Concern {
  tone: "bad" | "warn";
  title: string;
  detail: string;
  /** The view in which to mend it. */
  to: string;
}

function configConcerns({ diagnostics, serving, needsRestart }: Status["config"]): Concern[] {
  const concerns: Concern[] = [];
  for (const severity of ["error", "warning"] as const) {
    const found = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    const [first] = found;
    if (!first) continue;
    const fallback = severity === "error" && serving === "last-good" ? " The last good version is serving." : "";
    concerns.push({
      tone: severity === "error" ? "bad" : "warn",
      title: `The configuration has ${plural(found.length, severity)}`,
      detail: `Line ${first.line}: ${first.message} ${first.remedy}${fallback}`,
      to: "/config",
    });
  }
  if (needsRestart.length > 0) {
    const detail = `Restart the gateway to apply ${needsRestart.join(", ")}.`;
    concerns.push({ tone: "warn", title: "A change waits for a restart", detail, to: "/config" });
  }
  return concerns;
}

/** What needs a person now, the gravest first. */
export function concernsOf(status: Status): Concern[] {
  const { store, deliveries, pairingRequests, abandonedJobs, approvals } = status;
  const concerns = configConcerns(status.config);
  if (store.problem) concerns.push({ tone: "bad", title: "The store is failing", detail: store.problem, to: "/logs" });
  for (const { channel, accountId } of status.channels.filter(({ state }) => state === "stopped")) {
    const detail = "It receives nothing until the cause, shown under Channels, is mended.";
    concerns.push({ tone: "bad", title: `The ${channel} account "${accountId}" has stopped`, detail, to: "/config" });
  }
  if (deliveries.undelivered > 0) {
    const title = plural(deliveries.undelivered, "undelivered message");
    concerns.push({ tone: "bad", title, detail: "See why, then send again or dismiss.", to: "/deliveries" });
  }
  if (abandonedJobs > 0) {
    const title = `${plural(abandonedJobs, "job")} set aside`;
    concerns.push({ tone: "bad", title, detail: "Work that kept failing is no longer tried.", to: "/logs" });
  }
  if (approvals > 0) {
    const title = `${plural(approvals, "request")} from your agents`;
    concerns.push({ tone: "warn", title, detail: "Work waits for an approval or an answer.", to: "/approvals" });
  }
  if (pairingRequests > 0) {
    const title = plural(pairingRequests, "pairing request");
    concerns.push({ tone: "warn", title, detail: "Someone new is waiting to be let in.", to: "/pairing" });
  }
  for (const { model, problem } of status.troubledModels) {
    concerns.push({ tone: "warn", title: `${model} is failing`, detail: problem, to: "/config" });
  }
  for (const { subject, message } of status.notices.filter(({ severity }) => severity === "warning")) {
    concerns.push({ tone: "warn", title: subject, detail: message, to: "/config" });
  }
  return concerns.toSorted((a, b) => Number(b.tone === "bad") - Number(a.tone === "bad"));
}
