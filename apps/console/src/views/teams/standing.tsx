import { Group, Text } from "@mantine/core";
import type { TeamMemberView, TeamSummary } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Lamp, type Tone } from "../../ui/index.ts";

type State = TeamSummary["status"] | TeamMemberView["state"];

const TONES: Record<State, Tone> = {
  working: "busy",
  waiting: "warn",
  finished: "good",
  stopped: "idle",
  failed: "bad",
  idle: "idle",
  left: "idle",
};

export function Standing({ state }: { state: State }): ReactNode {
  return (
    <Group gap={6} wrap="nowrap">
      <Lamp tone={TONES[state]} />
      <Text size="xs">{state}</Text>
    </Group>
  );
}
