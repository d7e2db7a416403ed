import { Progress, SimpleGrid, Text } from "@mantine/core";
import type { MethodResult } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { useMethod } from "../../gateway/index.ts";
import { formatCount, formatMoney, Panel } from "../../ui/index.ts";

type Standing = MethodResult<"budgets.list">[number];

const UNITS = {
  usd: "",
  steps: "steps",
  tokens: "tokens",
  seconds: "seconds",
  unpricedTokens: "tokens without a price",
};
const WARNING_PERCENT = 80;

/** `agentId` is empty for all agents. */
export function Budgets({ agentId }: { agentId: string }): ReactNode {
  const { data = [] } = useMethod("budgets.list", {}, { refreshOn: ["run.ended", "config.changed"], everyMs: 30_000 });
  const shown = data.filter((budget) => !agentId || budget.agentId === null || budget.agentId === agentId);
  if (shown.length === 0) return null;
  return (
    <Panel title="Today's budgets">
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
        {shown.map((budget) => (
          <Gauge key={`${budget.agentId} ${budget.measure}`} {...budget} />
        ))}
      </SimpleGrid>
    </Panel>
  );
}

function Gauge({ agentId, measure, limit, spent }: Standing): ReactNode {
  const figure = (amount: number): string =>
    measure === "usd" ? formatMoney(amount) : formatCount(Math.round(amount));
  const percent = spent >= limit ? 100 : (100 * spent) / limit;
  const name = agentId ?? "All agents";
  return (
    <div>
      <Text size="sm" fw={600}>
        {name}
      </Text>
      <Progress
        my={4}
        value={percent}
        color={percent >= WARNING_PERCENT ? "red" : undefined}
        aria-label={`Spent by ${name}`}
      />
      <Text size="xs" c="dimmed">
        {figure(Math.max(0, limit - spent))} left of {figure(limit)} {UNITS[measure]}
      </Text>
    </div>
  );
}
