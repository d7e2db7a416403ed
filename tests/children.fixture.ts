import type { ConfigEdit, ModelScript, SeenRequest, Yard } from "@switchyard/testkit";
import { answer, isWake, said, taskOf } from "./scripts.ts";

/** A parent that spawns the tasks named after "spawn", and passes on what wakes it. */
export function family(
  child: (task: string, request: SeenRequest) => ReturnType<ModelScript>,
  wake?: ModelScript,
): ModelScript {
  return (request) => {
    const task = taskOf(request);
    if (task) return child(task, request);
    if (isWake(request)) return wake ? wake(request) : `Result: ${said(request)}`;
    if (request.lastToolResult) return "Started.";
    const [verb, ...tasks] = said(request).split(" ");
    if (verb !== "spawn") return answer(request);
    return { calls: tasks.map((name) => ({ name: "sessions_spawn", args: { task: name } })) };
  };
}

export const limits =
  (subagents: Record<string, unknown>, defaults = {}): ConfigEdit =>
  (config) =>
    Object.assign(config.agents.defaults, { subagents }, defaults);

export const childRequests = (yard: Yard) => yard.model.requests.filter(taskOf);
