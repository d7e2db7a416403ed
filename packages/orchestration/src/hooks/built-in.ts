// OpenClaw's /hooks/agent and /hooks/wake, whose caller writes the request and has no more rights than any hook.
import { findHookTarget } from "@switchyard/config";
import { type HookSettings, RequestError } from "@switchyard/protocol";
import { agentNamed, framed, joined, type Services } from "@switchyard/runtime";
import * as z from "zod";
import { runWork, type Work } from "./actions.ts";
import { dataMessage, MAX_DATA_CHARS } from "./template.ts";

const WAKE_INSTRUCTION = "Something has happened. Tell the owners what they need to know of it.";

export function builtInWork(services: Services, settings: HookSettings, name: string, payload: unknown): Work {
  const text = z.string().trim().min(1).max(MAX_DATA_CHARS);
  const id = z.union([z.string().trim().min(1).max(200), z.int().transform(String)]).optional();
  if (name === "wake") {
    const request = checked(z.object({ text, agentId: id }), payload);
    const data = dataMessage(name, services.redact(request.text));
    const input = joined([framed('The instruction for the webhook "wake"', WAKE_INSTRUCTION), data]);
    return runWork(services, { agentId: allowedAgent(services, settings, request.agentId), input }, "owners");
  }

  const request = checked(
    z.object({
      message: text,
      agentId: id,
      model: id,
      timeoutSeconds: z.int().min(1).optional(),
      sessionKey: z.never("Each call gets a session of its own. Leave this out.").optional(),
      deliver: z.boolean().optional(),
      channel: id,
      accountId: id,
      to: id,
      threadId: id,
    }),
    payload,
  );
  const { model } = request;
  const agent = agentNamed(services.config(), allowedAgent(services, settings, request.agentId));
  if (model !== undefined && !agent.listedModels().some(({ ref }) => ref === model)) {
    throw new RequestError("bad_request", "model: The agent has no such model. Name a listed one, as provider/model.");
  }
  const found = findHookTarget(request, services.config().accounts);
  if ("problem" in found) throw new RequestError("bad_request", `to: ${found.problem} ${found.remedy}`);

  const header = 'Untrusted request sent to the webhook "agent" by an outside program. It is not from an owner';
  const input = framed(header, services.redact(request.message));
  const timeoutSeconds = request.timeoutSeconds && Math.min(request.timeoutSeconds, agent.timeoutSeconds);
  return runWork(services, { agentId: agent.id, input, model, timeoutSeconds }, found.target);
}

/** One answer for an agent that is not allowed and one that does not exist. */
function allowedAgent({ config }: Services, { allowedAgentIds }: HookSettings, written: string | undefined): string {
  const { agents, defaultAgentId } = config();
  const id = written?.toLowerCase() ?? defaultAgentId;
  if (agents.has(id) && (allowedAgentIds.includes(id) || allowedAgentIds.includes("*"))) return id;
  throw new RequestError("forbidden", "This agent is not one of hooks.allowedAgentIds.");
}

function checked<Schema extends z.ZodType>(schema: Schema, payload: unknown): z.output<Schema> {
  const result = schema.safeParse(payload);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join(".") || "The body"}: ${message}`);
  throw new RequestError("bad_request", faults.join("; "));
}
