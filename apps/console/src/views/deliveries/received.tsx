import { Anchor, Code, Divider, Group, Text } from "@mantine/core";
import { Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { type ItemOf, usePaged, useStatus } from "../../gateway/index.ts";
import { ChoiceFilter, SearchFilter, useSearch } from "../../ui/filters.tsx";
import { EmptyState, Loaded, LoadMore, Panel, RelativeTime, StatusBadge, useParam } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

const EVENTS = [
  "run.queued",
  "run.started",
  "run.waiting",
  "run.ended",
  "message.refused",
  "pairing.requested",
  "delivery.failed",
  "delivery.changed",
] as const;

export function Received(): ReactNode {
  const search = useSearch();
  const channel = useParam("channel")[0] || undefined;
  const channels = new Set(useStatus().data?.channels.map((account) => account.channel));
  const messages = usePaged(
    "messages.list",
    { search, channel },
    // Commands and overheard messages make no event.
    { by: "before", pageSize: 25, refreshOn: EVENTS, everyMs: 5000, keepPrevious: true },
  );
  const choices = [...channels].map((name) => ({ value: name, label: name }));

  return (
    <Panel title="Received lately" flush>
      <Group gap="xs" px="md" py="sm">
        <SearchFilter label="Search messages" />
        <ChoiceFilter param="channel" label="Channel" all="All channels" choices={choices} />
      </Group>
      <Divider color="var(--yard-line)" />
      <Loaded query={messages} empty={<NoMessages isFiltered={Boolean(search ?? channel)} />}>
        {(items) => (
          <Rows>
            {items.map((message) => (
              <MessageRow key={message.id} message={message} />
            ))}
          </Rows>
        )}
      </Loaded>
      <LoadMore list={messages} />
    </Panel>
  );
}

function MessageRow({ message }: { message: ItemOf<"messages.list"> }): ReactNode {
  const { senderName, channel, accountId, chatId, receivedAt, excerpt, fate, setting, run, deliveries } = message;
  return (
    <Row>
      <Group justify="space-between" gap={4}>
        <Text size="sm" fw={600}>
          {senderName}
        </Text>
        <Text size="xs" c="dimmed">
          {channel}/{accountId} · chat {chatId} · <RelativeTime at={receivedAt} />
        </Text>
      </Group>
      <Text size="sm">{excerpt || "(no text)"}</Text>
      <Text size="xs" c="dimmed">
        {fate.charAt(0).toUpperCase() + fate.slice(1)}
        {setting && (
          <>
            {" · decided by "}
            <Code fz={11}>{setting}</Code>
          </>
        )}
      </Text>
      {run && (
        <Group gap="xs" fz="xs">
          <Anchor component={Link} to={`/runs/${run.id}`} inherit underline="always">
            Run
          </Anchor>
          <StatusBadge status={run.status} />
          {deliveries.length > 0 && (
            <Text inherit c="dimmed" ml="xs">
              Reply
            </Text>
          )}
          {deliveries.map(({ id, status }) => (
            <StatusBadge key={id} status={status} />
          ))}
        </Group>
      )}
      {run?.status === "failed" && (
        <Text size="xs" c="red">
          {run.error}
        </Text>
      )}
    </Row>
  );
}

function NoMessages({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return isFiltered ? (
    <EmptyState icon={SearchX} title="No message matches">
      The search looks only in the beginning of each message of the last three days.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="No message in the last three days">
      A message that is not listed never reached the gateway. The overview shows whether its account is receiving.
    </EmptyState>
  );
}
