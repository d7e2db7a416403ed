import type { Cluster } from "@switchyard/store";

/** Does the work once, while no other node does any of that name. Callers in one process must take turns by themselves. */
export async function exclusively<Result>(
  cluster: Cluster | undefined,
  name: string,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!cluster) return work();
  const done = new AbortController();
  let outcome: { result: Result } | undefined;
  await cluster.holding(name, AbortSignal.any([signal, done.signal]), async () => {
    outcome = { result: await work() };
    done.abort();
  });
  if (!outcome) throw signal.reason;
  return outcome.result;
}
