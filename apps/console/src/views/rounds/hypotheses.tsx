import { Badge, Box, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import type { Forecast, WeighedHypothesis } from "@switchyard/protocol";
import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { useMethod } from "../../gateway/index.ts";
import { EmptyState, Loaded, Panel } from "../../ui/index.ts";
import { following } from "./queries.ts";
import classes from "./rounds.module.css";
import { colorsOf, WeightsChart } from "./weights-chart.tsx";
import { formatWeight } from "./wording.ts";

export default function Hypotheses({ id }: { id: number }): ReactNode {
  const query = useMethod("rounds.forecast", { id }, following(id, "round.forecast"));
  return (
    <Panel title="Hypotheses">
      <Loaded query={query}>
        {(forecast) => (
          <Stack>
            {forecast.hypotheses.length > 0 ? (
              <Weights forecast={forecast} />
            ) : (
              <EmptyState icon={Scale} title="No hypothesis has been proposed">
                Each member proposes its own once the discussion is open, before it sees the others'.
              </EmptyState>
            )}
            {forecast.awaited.length > 0 && (
              <Text size="xs" c="dimmed">
                No first view has come from {forecast.awaited.join(", ")}.
              </Text>
            )}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function Weights({ forecast }: { forecast: Forecast }): ReactNode {
  const colors = colorsOf(forecast);
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
      <WeightsChart forecast={forecast} />
      <Stack component="ul" gap="sm" m={0} p={0} className={classes.scrolls}>
        {forecast.hypotheses.map((hypothesis) => (
          <Hypothesis key={hypothesis.id} hypothesis={hypothesis} color={colors.get(hypothesis.id)} />
        ))}
      </Stack>
    </SimpleGrid>
  );
}

function Hypothesis({ hypothesis, color }: { hypothesis: WeighedHypothesis; color?: string }): ReactNode {
  const { id, text, by, status, weight, isLeading, parents, mergedInto, evidence, rulings, memberWeights } = hypothesis;
  const standing = {
    open: isLeading ? "leading" : "minority",
    refuted: "refuted",
    merged: `merged into ${mergedInto}`,
  };
  const shares = Object.entries(memberWeights).map(([member, share]) => `${member} ${formatWeight(share)}`);
  const notes = [
    parents.length > 0 ? `Forked from ${parents.join(", ")} by ${by}` : `Proposed by ${by}`,
    ...(shares.length > 0 ? [`Weights: ${shares.join(", ")}`] : []),
    ...evidence.map((each) => `Evidence from ${each.by}: ${each.text}`),
    ...rulings.map((each) => `${each.by} ${each.kind} it: ${each.reason}`),
  ];
  return (
    <Group component="li" gap="xs" wrap="nowrap" align="baseline">
      <Box bg={color} w={10} h={10} bdrs="xl" flex="none" />
      <Stack gap={2} flex={1} miw={0}>
        <Text size="sm">
          <b>{id}</b> {text}{" "}
          <Badge component="span" size="sm" color={isLeading ? "pine" : "gray"}>
            {standing[status]}
          </Badge>
        </Text>
        {status !== "open" && (
          <Text size="xs" c="dimmed">
            {rulings.at(-1)?.reason}
          </Text>
        )}
        <Box component="details" fz="xs" c="dimmed">
          <summary>Evidence and history</summary>
          <div className={classes.asWritten}>{notes.join("\n")}</div>
        </Box>
      </Stack>
      {status === "open" && <Text fw={620}>{formatWeight(weight)}</Text>}
    </Group>
  );
}
