import type { AgentConfig, Config } from "@switchyard/config";
import type { ModelUse } from "@switchyard/models/probe";
import type { Finding, ModelSpec } from "@switchyard/protocol";
import { type Context, NEEDS_CONFIG, NEEDS_NETWORK, reporterFor } from "./check.ts";
import { probeModel } from "./probes.ts";
import { agentNames } from "./wording.ts";

const report = reporterFor("models");

interface ModelInUse {
  model: ModelSpec;
  use: ModelUse;
  agents: AgentConfig[];
}

export async function checkModels(context: Context): Promise<Finding[]> {
  if (!context.config) return [report.skipped("models", NEEDS_CONFIG)];
  const inUse = modelsInUse(context.config);
  const checks = inUse.map(async ({ model, use, agents }) => {
    const hasNamesake = inUse.some((other) => other.model.ref === model.ref && other.agents !== agents);
    const subject = hasNamesake ? `${model.ref} (${agentNames(agents)})` : model.ref;
    return (await checkModel(model, use, context)).map((finding) => ({ ...finding, subject }));
  });
  return (await Promise.all(checks)).flat();
}

async function checkModel(model: ModelSpec, use: ModelUse, { isOffline, timeoutMs }: Context): Promise<Finding[]> {
  const { ref, provider } = model;
  if (provider.api === "demo") {
    const remedy = 'Give a key with "switchyard init", or set agents.defaults.model.';
    return [report.warning(ref, "This is the demo model, whose answers are scripted.", remedy)];
  }
  // A missing key shows without a request.
  if (isOffline && !provider.unavailable) return [report.skipped(ref, NEEDS_NETWORK)];
  return (await probeModel(model, { use, timeoutMs })).findings;
}

/** Each once, unless agents reach it with different keys or addresses. */
export function modelsInUse({ agents }: Config): ModelInUse[] {
  const found = new Map<string, ModelInUse>();
  for (const agent of agents.values()) {
    const uses: [ModelUse, (ModelSpec | undefined)[]][] = [
      ["chat", chatModelsOf(agent)],
      ["embeddings", [agent.memory.embeddings]],
      ["transcription", [agent.transcriber]],
    ];
    for (const [use, models] of uses) {
      for (const model of models.filter((each) => each !== undefined)) {
        const key = JSON.stringify([use, model.id, model.provider]);
        const entry = found.get(key) ?? { model, use, agents: [] };
        if (!entry.agents.includes(agent)) entry.agents.push(agent);
        found.set(key, entry);
      }
    }
  }
  return [...found.values()];
}

function chatModelsOf(agent: AgentConfig): ModelSpec[] {
  const { models, subagents, compaction, memory, heartbeat } = agent;
  const named = [heartbeat?.model, ...agent.specialists().all.map(({ model }) => model)];
  return [
    ...[models, subagents.models, compaction.models, memory.recall?.models].flatMap((chain) => chain ?? []),
    ...agent.listedModels().filter(({ ref }) => named.includes(ref)),
  ];
}
