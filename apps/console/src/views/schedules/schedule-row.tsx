import { Anchor, Button, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { plural, type ScheduleSummary } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useChange } from "../../gateway/index.ts";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { ChangeButton, Lamp, RelativeTime, type Tone } from "../../ui/index.ts";
import { Row } from "../../ui/rows.tsx";
import { History } from "./history.tsx";

const TONES: Record<ScheduleSummary["state"], Tone> = {
  active: "good",
  disabled: "idle",
  finished: "idle",
  stopped: "bad",
};

export function ScheduleRow({ schedule }: { schedule: ScheduleSummary }): ReactNode {
  const { id, name, when, prompt, state, nextAt, failures, reason, last } = schedule;
  const [showsHistory, { toggle }] = useDisclosure();
  return (
    <Row>
      <Group justify="space-between" gap="xs">
        <Group gap="xs">
          <Lamp tone={failures > 0 && state === "active" ? "warn" : TONES[state]} />
          <Text fw={600}>{name}</Text>
          <Text size="sm">{when}</Text>
        </Group>
        <Text size="sm" c="dimmed">
          {last && `last ${last.status} · `}
          {nextAt === null ? state : <NextTime at={nextAt} />}
        </Text>
      </Group>
      {prompt !== name && (
        <Text size="sm" lineClamp={showsHistory ? undefined : 2} style={{ whiteSpace: "pre-wrap" }}>
          {prompt}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        {factsOf(schedule)}
      </Text>
      {(reason || failures > 0) && (
        <Text size="xs" c="red">
          {reason ? `It has stopped: ${reason}` : `${plural(failures, "failure")} in a row.`}
        </Text>
      )}
      <Group gap="xs" mt={4}>
        <Button size="xs" variant="default" aria-expanded={showsHistory} onClick={toggle}>
          History
        </Button>
        <Controls schedule={schedule} />
      </Group>
      {showsHistory && <History id={id} />}
    </Row>
  );
}

function NextTime({ at }: { at: number }): ReactNode {
  if (at - Date.now() < 60_000) return "next within a minute";
  return (
    <>
      next <RelativeTime at={at} />
    </>
  );
}

function factsOf({ id, agentId, target, chat, madeBy, isHeartbeat }: ScheduleSummary): string {
  const place = target.kind === "session" ? "in the chat's session" : "isolated";
  const work = target.kind === "workflow" ? `the workflow ${target.name}` : place;
  const facts = [
    `#${id}`,
    agentId,
    target.kind === "card" ? `cards for ${target.assignee}${target.folder ? ` in ${target.folder}` : ""}` : work,
    chat ? `to ${chat.channel}/${chat.accountId}, chat ${chat.chatId}` : !isHeartbeat && "no chat",
    chat?.threadId && `thread ${chat.threadId}`,
    `by ${madeBy}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function Controls({ schedule: { id, state, isHeartbeat } }: { schedule: ScheduleSummary }): ReactNode {
  const run = useChange("cron.run");
  const edit = useChange("cron.edit");
  const remove = useChange("cron.remove", { done: "It was removed." });
  const isOff = state === "disabled" || state === "stopped";
  return (
    <>
      {!isOff && (
        <ChangeButton size="xs" variant="default" loading={run.isPending} onClick={() => run.mutate({ id })}>
          Run now
        </ChangeButton>
      )}
      {!isHeartbeat && state !== "finished" && (
        <ChangeButton
          size="xs"
          variant="default"
          loading={edit.isPending}
          onClick={() => edit.mutate({ id, enabled: isOff })}
        >
          {isOff ? "Enable" : "Disable"}
        </ChangeButton>
      )}
      {isHeartbeat ? (
        <Anchor component={Link} to="/config" size="xs" underline="always">
          Change it in the configuration
        </Anchor>
      ) : (
        <ConfirmButton
          size="xs"
          variant="subtle"
          color="red"
          loading={remove.isPending}
          question="Remove this schedule?"
          consequence="Its history goes with it, and a run that is under way is cancelled."
          onConfirm={() => remove.mutate({ id })}
        >
          Remove
        </ConfirmButton>
      )}
    </>
  );
}
