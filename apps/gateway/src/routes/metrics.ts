// Prometheus metrics. Events only add to a few counters; all else is read when someone scrapes.
import { type GatewayNode, type MethodResult, nodeState, RequestError } from "@switchyard/protocol";
import type { FastifyInstance } from "fastify";
import type { AdminApi } from "../admin/api.ts";
import { Counter, metric, type Sample } from "../metrics/format.ts";
import { HTTP_STATUSES } from "./openai/errors.ts";

export function metricsRoute(app: FastifyInstance, api: AdminApi, countedMetrics: () => string[]): void {
  app.get("/metrics", async (request, reply) => {
    try {
      const caller = await api.authenticate(request.raw);
      const status = await api.call(caller, "status", {});
      const usage = await api.call(caller, "usage.report", { days: 1 });
      const budgets = await api.call(caller, "budgets.list", {});
      const metrics = [
        ...statusMetrics(status),
        ...nodeMetrics(status.nodes),
        ...usageMetrics(usage),
        ...budgetMetrics(budgets),
        ...countedMetrics(),
        ...processMetrics(),
      ];
      return reply.type("text/plain; version=0.0.4; charset=utf-8").send(metrics.join(""));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code === "unauthorized") reply.header("www-authenticate", "Bearer");
      return reply.code(HTTP_STATUSES[error.code]).send(`${error.message}\n`);
    }
  });
}

function statusMetrics(status: MethodResult<"status">): string[] {
  const accounts = status.channels.map(
    ({ channel, accountId, state }): Sample => [{ channel, account: accountId }, Number(state === "receiving")],
  );
  const byStatus = (counts: Record<string, number>): Sample[] =>
    Object.entries(counts).map(([name, count]) => [{ status: name }, count]);
  return [
    metric("switchyard_info", "The running version.", [[{ version: status.version }, 1]]),
    metric("switchyard_ready", "1 while the store and every enabled account work.", Number(status.ready)),
    metric("switchyard_paused", "1 while all model calls are halted.", Number(status.pausedBy !== null)),
    metric("switchyard_config_valid", "0 while the file has errors.", Number(status.config.serving === "file")),
    metric("switchyard_account_up", "1 while the account is receiving.", accounts),
    metric("switchyard_runs", "Runs that have not ended.", byStatus(status.runs)),
    metric("switchyard_held_messages", "Messages that wait for an attachment.", status.heldMessages),
    metric("switchyard_abandoned_jobs", "Jobs that were set aside.", status.abandonedJobs),
    metric("switchyard_deliveries", "Messages that have not reached their chat.", byStatus(status.deliveries)),
    metric("switchyard_pairing_requests", "Strangers who wait to be let in.", status.pairingRequests),
    metric("switchyard_approvals", "Approvals and questions that wait for a person.", status.approvals),
    metric("switchyard_troubled_models", "Models that failed lately.", status.troubledModels.length),
  ];
}

function nodeMetrics(nodes: GatewayNode[]): string[] {
  if (nodes.length === 0) return [];
  const states = new Counter({ state: "serving" }, { state: "draining" }, { state: "drained" });
  for (const node of nodes) states.add({ state: nodeState(node) });
  const byNode = (count: (node: GatewayNode) => number): Sample[] =>
    nodes.map((node) => [{ node: node.id }, count(node)]);
  const [jobs, accounts] = [byNode((node) => node.jobs), byNode((node) => node.accounts.length)];
  return [
    metric("switchyard_nodes", "Gateways that share the store.", states.samples()),
    metric("switchyard_node_jobs", "Jobs that the node is running.", jobs),
    metric("switchyard_node_accounts", "Accounts that the node holds.", accounts),
  ];
}

/** These start again at midnight, which Prometheus treats like any reset of a counter. */
function usageMetrics(rows: MethodResult<"usage.report">): string[] {
  const [calls, tokens, cost] = [new Counter(), new Counter(), new Counter()];
  for (const row of rows) {
    const labels = { agent: row.agentId, model: row.model };
    calls.add(labels, row.calls);
    tokens.add({ ...labels, kind: "input" }, row.inputTokens - row.cachedTokens);
    tokens.add({ ...labels, kind: "cached" }, row.cachedTokens);
    tokens.add({ ...labels, kind: "output" }, row.outputTokens);
    if (row.usd !== null) cost.add(labels, row.usd);
  }
  return [
    metric("switchyard_model_calls_total", "Model calls since midnight.", calls.samples()),
    metric("switchyard_tokens_total", "Tokens since midnight.", tokens.samples()),
    metric("switchyard_cost_usd_total", "US dollars spent since midnight.", cost.samples()),
  ];
}

function budgetMetrics(budgets: MethodResult<"budgets.list">): string[] {
  const samples = (field: "limit" | "spent"): Sample[] =>
    budgets.map((budget) => [{ agent: budget.agentId ?? "*", measure: budget.measure }, budget[field]]);
  return [
    metric("switchyard_daily_budget_limit", "The limits of today's budgets.", samples("limit")),
    metric("switchyard_daily_budget_spent", "What is spent of each.", samples("spent")),
  ];
}

function processMetrics(): string[] {
  const { rss, heapUsed } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  return [
    metric("process_resident_memory_bytes", "Resident memory.", rss),
    metric("nodejs_heap_size_used_bytes", "JavaScript heap in use.", heapUsed),
    metric("process_cpu_seconds_total", "User and system CPU time.", (user + system) / 1e6),
    metric("process_start_time_seconds", "When the process started.", Math.round(performance.timeOrigin / 1000)),
  ];
}
