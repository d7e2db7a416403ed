import type { MethodHandlers, MethodName } from "@switchyard/protocol";
import { agentNamed, operatorOrigin, type Services } from "@switchyard/runtime";
import { detailOf, findGoal, summaryOf } from "./reports.ts";
import { startGoal } from "./start.ts";

export type GoalMethods = MethodHandlers<Extract<MethodName, `goals.${string}`>>;

export function goalMethods({ store, config }: Services): GoalMethods {
  return {
    async "goals.run"({ goal, agentId = config().defaultAgentId }) {
      const agent = agentNamed(config(), agentId.toLowerCase());
      return { id: await store.transaction((tx) => startGoal(tx, agent, operatorOrigin("goals"), goal)) };
    },
    async "goals.list"(filter) {
      const runs = await store.read.runReports.list({ ...filter, kind: "goal" });
      return Promise.all(runs.map(async (run) => summaryOf(run, await store.read.goals.get(run.id))));
    },
    // In a transaction, so that the plans and their runs are of one moment.
    "goals.get": ({ id }) =>
      store.transaction(async (tx) => detailOf(tx, await findGoal(tx, id, '"switchyard goal list"'))),
  };
}
