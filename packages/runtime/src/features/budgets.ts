// What people see of the budgets, and the switch that halts all model calls.
import type { AgentConfig, Config } from "@switchyard/config";
import { describeModel } from "@switchyard/models";
import type { ModelSpec, StatusNotice } from "@switchyard/protocol";
import { nearestLimit } from "../budgets/allowances.ts";
import { dailyAccounts } from "../budgets/today.ts";
import { warningText } from "../budgets/wording.ts";
import type { ChatCommand } from "../commands/command.ts";
import { isBackground } from "../runs/kinds.ts";
import { gatewayPausedBy, setGatewayPause, tellOfPause } from "../runs/pausing.ts";
import type { Services } from "../services.ts";
import type { Feature } from "./feature.ts";

const pause: ChatCommand = {
  name: "pause",
  description: "Halt all model calls, in every chat (owners only)",
  async run({ tx, origin: { address, sender }, isOwner, args }) {
    if (!isOwner) return "Only an owner may pause me. /stop ends the work of this conversation.";
    if (args) return "/pause halts everything, and takes no argument. /subagents acts on a single task.";
    const changed = await setGatewayPause(tx, `${address.channel}:${sender.id}`);
    return changed ? "Paused, in every chat. Messages are kept until /resume." : "I am paused already, until /resume.";
  },
};

const resume: ChatCommand = {
  name: "resume",
  description: "End the pause (owners only)",
  async run({ tx, isOwner, args }) {
    if (!isOwner) return "Only an owner may resume me.";
    if (args) return "/resume ends the pause of everything, and takes no argument. /subagents acts on a single task.";
    return (await setGatewayPause(tx, null)) ? "Resumed." : "I am not paused.";
  },
};

export function budgetsFeature(services: Services): Feature {
  return {
    commands: [pause, resume],
    // A message that queues behind paused work would not get far enough to say so itself.
    async onEvent(tx, { event, payload }) {
      if (event !== "run.queued" || payload.parentId !== null || (await gatewayPausedBy(tx)) === undefined) return;
      const run = await tx.runs.get(payload.runId);
      if (!isBackground(run)) await tellOfPause(tx, run);
    },
    notices: async () => [...(await dailyWarnings(services)), ...unpricedModels(services.config())],
  };
}

async function dailyWarnings({ store, config, clock }: Services): Promise<StatusNotice[]> {
  return (await dailyAccounts(store.read, config(), clock, store.now())).flatMap((account): StatusNotice[] => {
    const limit = nearestLimit(account);
    const subject = `budget of ${account.agentId ?? "the gateway"}`;
    return limit ? [{ severity: "warning", subject, message: warningText(limit, account.agentId ?? "") }] : [];
  });
}

function unpricedModels({ agents }: Config): StatusNotice[] {
  const users = new Map<string, Set<string>>();
  for (const agent of agents.values()) {
    for (const { ref } of modelsOf(agent).filter(lacksPrice))
      users.set(ref, (users.get(ref) ?? new Set()).add(agent.id));
  }
  return [...users].map(([ref, agentIds]) => ({
    severity: "info",
    subject: `price of ${ref}`,
    message:
      `It has no price, so budgets count only its tokens (used by ${[...agentIds].join(", ")}). ` +
      "Give it a cost under models.providers, with zeros if it is free.",
  }));
}

function modelsOf({ models, subagents, compaction, memory }: AgentConfig): ModelSpec[] {
  return [models, subagents.models, compaction.models, memory.recall?.models].flatMap((chain) => chain ?? []);
}

function lacksPrice(model: ModelSpec): boolean {
  return model.provider.api !== "demo" && !describeModel(model).cost;
}
