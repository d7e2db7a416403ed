// Each agent appears as a model.
import { clip } from "@switchyard/protocol";
import type { AdminApi, Caller } from "../../admin/api.ts";
import { ApiError } from "./errors.ts";

const DEFAULT_MODELS = ["switchyard", "switchyard/default"];

export function describeModel(id: string, created: number): object {
  return { id, object: "model", created, owned_by: "switchyard" };
}

export async function modelIds(api: AdminApi, caller: Caller): Promise<string[]> {
  const { agents } = await api.call(caller, "status", {});
  return agents.map(({ id }) => `switchyard/${id}`);
}

export async function agentOfModel(api: AdminApi, caller: Caller, model: string): Promise<string> {
  const { agents } = await api.call(caller, "status", {});
  const name = model.trim().toLowerCase();
  const named = agents.find(({ id }) => name === `switchyard/${id}`);
  const agent = named ?? agents.find(({ isDefault }) => isDefault && DEFAULT_MODELS.includes(name));
  if (agent) return agent.id;
  const message = `There is no model "${clip(model, 100)}". Use switchyard/<agent id>; GET /v1/models lists them.`;
  throw new ApiError(404, "model_not_found", message, "model");
}
