import type { AdminApi } from "../admin/api.ts";
import { Counter, metric } from "./format.ts";

/** Counts from now on, and gives the way to read the counts. */
export function countEvents(api: AdminApi): () => string[] {
  const runs = new Counter({ status: "succeeded" }, { status: "failed" }, { status: "cancelled" });
  const tools = new Counter({ outcome: "ok" }, { outcome: "error" });
  const modelFailures = new Counter();
  const deliveryFailures = new Counter({});
  const refusals = new Counter();

  api.subscribe(({ event, payload }) => {
    if (event === "run.ended") runs.add({ status: payload.status });
    else if (event === "tool.finished") tools.add({ outcome: payload.isError ? "error" : "ok" });
    else if (event === "model.failed") modelFailures.add({ model: payload.model, failure: payload.failure });
    else if (event === "delivery.failed") deliveryFailures.add({});
    else if (event === "message.refused") refusals.add({ channel: payload.channel });
  });

  return () => [
    metric("switchyard_runs_ended_total", "Runs that have ended.", runs.samples()),
    metric("switchyard_tool_calls_total", "Tool calls that have finished.", tools.samples()),
    metric("switchyard_model_failures_total", "Model calls that failed.", modelFailures.samples()),
    metric("switchyard_delivery_failures_total", "Messages that were given up on.", deliveryFailures.samples()),
    metric("switchyard_messages_refused_total", "Messages that access rules refused.", refusals.samples()),
  ];
}
