import { Group, Text } from "@mantine/core";
import type { RoundEnding, RoundSummary } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Lamp, type Tone } from "../../ui/index.ts";

const TONES: Record<RoundEnding["outcome"], Tone> = { delivered: "good", aborted: "idle", cut_short: "warn" };

export function Standing({ round: { phase, ending } }: { round: RoundSummary }): ReactNode {
  return (
    <Group gap={8} wrap="nowrap">
      <Lamp tone={ending ? TONES[ending.outcome] : "busy"} />
      <Text size="xs" fw={600}>
        {ending?.outcome.replace("_", " ") ?? phase}
      </Text>
    </Group>
  );
}
