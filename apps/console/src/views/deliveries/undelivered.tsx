import { Group, Spoiler, Text } from "@mantine/core";
import { CheckCheck } from "lucide-react";
import type { ReactNode } from "react";
import { type ItemOf, useChange, usePaged } from "../../gateway/index.ts";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { ChangeButton, EmptyState, Loaded, LoadMore, Panel, RelativeTime, StatusBadge } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

type Delivery = ItemOf<"deliveries.list">;

export function Undelivered(): ReactNode {
  const deliveries = usePaged(
    "deliveries.list",
    {},
    // A message that is sent at the first try makes no event.
    { by: "before", refreshOn: ["delivery.failed", "delivery.changed", "channel.changed"], everyMs: 5000 },
  );
  const empty = (
    <EmptyState icon={CheckCheck} title="Everything was delivered">
      A message that a chat app refuses, or that may not have arrived, waits here for you to retry or dismiss.
    </EmptyState>
  );
  return (
    <Panel title="Undelivered" flush>
      <Loaded query={deliveries} empty={empty}>
        {(items) => (
          <Rows>
            {items.map((delivery) => (
              <DeliveryRow key={delivery.id} delivery={delivery} />
            ))}
          </Rows>
        )}
      </Loaded>
      <LoadMore list={deliveries} />
    </Panel>
  );
}

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactNode {
  const { id, status, error, address, text, createdAt } = delivery;
  return (
    <Row>
      <Group justify="space-between" gap="xs">
        <StatusBadge status={status} />
        <Text size="xs" c="dimmed">
          {address.channel}/{address.accountId} · chat {address.chatId}
          {address.threadId && ` · thread ${address.threadId}`} · <RelativeTime at={createdAt} />
        </Text>
      </Group>
      <Spoiler maxHeight={84} showLabel="Show all" hideLabel="Show less" styles={{ control: { fontSize: "inherit" } }}>
        <Text size="sm" style={{ whiteSpace: "pre-wrap" }}>
          {text || "(no text)"}
        </Text>
      </Spoiler>
      {error && (
        <Text size="xs" c="red">
          {error}
        </Text>
      )}
      {(status === "failed" || status === "in_doubt") && <Remedies id={id} isInDoubt={status === "in_doubt"} />}
    </Row>
  );
}

function Remedies({ id, isInDoubt }: { id: number; isInDoubt: boolean }): ReactNode {
  const retry = useChange("deliveries.retry", { done: "It will be sent again." });
  const dismiss = useChange("deliveries.dismiss", { done: "It was dismissed." });
  return (
    <Group gap="xs" mt={4}>
      <ChangeButton size="xs" loading={retry.isPending} onClick={() => retry.mutate({ id })}>
        Retry
      </ChangeButton>
      <ConfirmButton
        size="xs"
        variant="default"
        loading={dismiss.isPending}
        question="Dismiss this message?"
        consequence="It leaves the list, and can no longer be sent."
        onConfirm={() => dismiss.mutate({ id })}
      >
        Dismiss
      </ConfirmButton>
      {isInDoubt && (
        <Text size="xs" c="dimmed">
          If it did arrive, a retry shows it twice.
        </Text>
      )}
    </Group>
  );
}
