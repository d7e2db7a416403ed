import { Anchor, Group, Table, Text } from "@mantine/core";
import type { Occurrence } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useMethod } from "../../gateway/index.ts";
import { Lamp, Loaded, RelativeTime, StatusBadge, toneOf } from "../../ui/index.ts";

export function History({ id }: { id: number }): ReactNode {
  // A message that is sent at the first try makes no event.
  const history = useMethod("cron.runs", { id, limit: 20 }, { refreshOn: ["schedule.changed"], everyMs: 3000 });
  const empty = (
    <Text size="sm" c="dimmed" mt="xs">
      It has not come due yet.
    </Text>
  );
  return (
    <Loaded query={history} empty={empty}>
      {(occurrences) => (
        <Table.ScrollContainer minWidth={560} type="native" mt="xs">
          <Table fz="sm" layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th w={120}>Due</Table.Th>
                <Table.Th w={140}>Run</Table.Th>
                <Table.Th w={120}>Delivery</Table.Th>
                <Table.Th>Outcome</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {occurrences.map((occurrence) => (
                <OccurrenceRow key={occurrence.id} occurrence={occurrence} />
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      )}
    </Loaded>
  );
}

function OccurrenceRow({ occurrence }: { occurrence: Occurrence }): ReactNode {
  const { dueAt, status, runId, cardId, delivery, note, result } = occurrence;
  return (
    <Table.Tr>
      <Table.Td>
        <RelativeTime at={dueAt} />
      </Table.Td>
      <Table.Td>
        <Group gap={8} wrap="nowrap">
          <Lamp tone={status === "skipped" || status === "missed" ? "warn" : toneOf(status)} />
          {runId ? (
            <Anchor component={Link} to={`/runs/${runId}`} size="sm">
              {status}
            </Anchor>
          ) : (
            status
          )}
        </Group>
      </Table.Td>
      <Table.Td>{delivery ? <StatusBadge status={delivery} /> : "none"}</Table.Td>
      <Table.Td>
        <Text size="sm" lineClamp={3}>
          {cardId === null ? result : `It made card ${cardId}.`}
        </Text>
        <Text size="xs" c={status === "failed" ? "red" : "dimmed"}>
          {note}
        </Text>
      </Table.Td>
    </Table.Tr>
  );
}
