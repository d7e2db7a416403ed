// Tests one model or one account for real. Neither probe disturbs a running gateway, quotes a secret or rejects.
import { examineAccount } from "@switchyard/channels/examine";
import { type ModelUse, tryModel } from "@switchyard/models/probe";
import type { Account, Finding, ModelSpec } from "@switchyard/protocol";

// Outside a gateway, call this before the first probe.
export { prepareNetwork } from "../network.ts";

export const PROBE_TIMEOUT_MS = 15_000;

export interface Probe {
  /** The model's `provider/id` or the bot's name, if it answered. There may be errors all the same. */
  answeredBy?: string;
  /** Never empty. Each warning and error has a remedy. */
  findings: Finding[];
}

/** Costs one request with at most 16 tokens of output. */
export async function probeModel(
  model: ModelSpec,
  { use = "chat", timeoutMs = PROBE_TIMEOUT_MS }: { use?: ModelUse; timeoutMs?: number } = {},
): Promise<Probe> {
  const verdict = await tryModel(model, use, timeoutMs);
  return {
    answeredBy: verdict.level === "ok" ? model.ref : undefined,
    findings: [{ area: "models", subject: model.ref, ...verdict }],
  };
}

export async function probeChannel(
  { connection, access }: Pick<Account, "connection" | "access">,
  { timeoutMs = PROBE_TIMEOUT_MS }: { timeoutMs?: number } = {},
): Promise<Probe> {
  const { groupPolicy, places } = access;
  const servesGroups = groupPolicy === "open" || (groupPolicy === "allowlist" && places.inner.size > 0);
  const { botName, verdicts } = await examineAccount(connection, { timeoutMs, servesGroups });
  const subject = `${connection.channel}/${connection.accountId}`;
  return { answeredBy: botName, findings: verdicts.map((verdict) => ({ area: "channels", subject, ...verdict })) };
}
