import type { MethodHandlers } from "@switchyard/protocol";
import { dailyAccounts, standingsOf } from "../budgets/today.ts";
import { setGatewayPause } from "../runs/pausing.ts";
import type { Services } from "../services.ts";

export type BudgetMethods = MethodHandlers<"usage.trees" | "budgets.list" | "gateway.pause" | "gateway.resume">;

export function budgetMethods({ store, config, clock, redact }: Services): BudgetMethods {
  const setPause = async (by: string | null): Promise<{ changed: boolean }> => ({
    changed: await store.transaction((tx) => setGatewayPause(tx, by)),
  });
  return {
    async "usage.trees"({ utcOffset = -new Date().getTimezoneOffset(), ...filter }) {
      const trees = await store.read.modelCalls.byTree({ ...filter, utcOffset });
      return trees.map((tree) => ({ ...tree, label: redact(tree.label) }));
    },
    "budgets.list": async () => (await dailyAccounts(store.read, config(), clock, store.now())).flatMap(standingsOf),
    "gateway.pause": (_params, actor) => setPause(actor),
    "gateway.resume": () => setPause(null),
  };
}
