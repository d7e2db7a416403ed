// Which work shares which worker slots. Chat has slots of its own, so nothing else can keep a person waiting.
import type { AgentConfig, Config } from "@switchyard/config";
import type { Address, RunKind } from "@switchyard/protocol";
import type { AccountName } from "./accounts/account-key.ts";
import { RUN_TRAITS } from "./runs/kinds.ts";

const CHILDREN = "children";
const UNATTENDED = "unattended";
const SENDS = "sends";

export const MEDIA_POOL = "media";

const SENDS_PER_ACCOUNT = 32;
/** Each holds a whole file in memory. */
const DOWNLOADS = 8;

export function runPool(kind: RunKind, agent: AgentConfig | undefined): string {
  const { pool } = RUN_TRAITS[kind];
  return pool === CHILDREN && agent?.subagents.maxConcurrent !== undefined ? `${CHILDREN}:${agent.id}` : pool;
}

export function sendPool({ channel, accountId }: Address): string {
  return `${SENDS}:${channel}:${accountId}`;
}

/** The account for which a pool sends, if it does. */
export function senderOf(pool: string): AccountName | undefined {
  const [kind, channel = "", ...rest] = pool.split(":");
  return kind === SENDS ? { channel, accountId: rest.join(":") } : undefined;
}

/** Chat's slots are each node's own. What the operator allows of background work is for the whole cluster. */
export function capOf(pool: string, config: Config): number | undefined {
  const [kind] = pool.split(":");
  return kind === CHILDREN || kind === UNATTENDED ? slotsOf(pool, config) : undefined;
}

export function slotsOf(pool: string, config: Config): number {
  const [kind, agentId = ""] = pool.split(":");
  if (kind === MEDIA_POOL) return DOWNLOADS;
  if (kind === UNATTENDED) return config.maxConcurrent.unattended;
  if (kind === SENDS) return SENDS_PER_ACCOUNT;
  if (kind === CHILDREN) return config.agents.get(agentId)?.subagents.maxConcurrent ?? config.maxConcurrent.children;
  return config.maxConcurrent.chat;
}
