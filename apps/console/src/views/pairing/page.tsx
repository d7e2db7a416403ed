import { Badge, Code, Group, Stack, Text } from "@mantine/core";
import { DoorOpen, Users } from "lucide-react";
import type { ReactNode } from "react";
import { type ItemOf, useChange, usePaged } from "../../gateway/index.ts";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { ChangeButton, EmptyState, Loaded, LoadMore, PageHeader, Panel, RelativeTime } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";
import { ErasePanel } from "./erase.tsx";

type Request = ItemOf<"pairing.list">;
type Person = ItemOf<"pairing.approved">;

// A rejection has no event of its own, and a request expires without one.
const LIVE = {
  by: "offset",
  refreshOn: ["pairing.requested", "pairing.approved", "pairing.revoked", "audit.recorded"],
  everyMs: 30_000,
} as const;

export default function PairingPage(): ReactNode {
  const requests = usePaged("pairing.list", {}, LIVE);
  const people = usePaged("pairing.approved", {}, LIVE);
  const nobodyWaits = (
    <EmptyState icon={DoorOpen} title="Nobody is waiting">
      A stranger who writes to one of your bots is given a code, and appears here.
    </EmptyState>
  );
  const nobodyPaired = (
    <EmptyState icon={Users} title="Nobody is paired yet">
      If there is no owner, the first person you approve becomes it. People in an account's allowFrom need no pairing.
    </EmptyState>
  );

  return (
    <>
      <PageHeader
        title="Pairing"
        description="Who may write to your agents. Ask for the code: anyone can pick a name."
      />
      <Stack>
        <Panel title="Waiting" flush>
          <Loaded query={requests} empty={nobodyWaits}>
            {(items) => (
              <Rows>
                {items.map((request) => (
                  <RequestRow key={keyOf(request)} request={request} />
                ))}
              </Rows>
            )}
          </Loaded>
          <LoadMore list={requests} />
        </Panel>
        <Panel title="Paired" flush>
          <Loaded query={people} empty={nobodyPaired}>
            {(items) => (
              <Rows>
                {items.map((person) => (
                  <PersonRow key={keyOf(person)} person={person} />
                ))}
              </Rows>
            )}
          </Loaded>
          <LoadMore list={people} />
        </Panel>
        <ErasePanel />
      </Stack>
    </>
  );
}

function keyOf({ channel, accountId, senderId }: Request | Person): string {
  return `${channel}:${accountId}:${senderId}`;
}

function RequestRow({ request }: { request: Request }): ReactNode {
  const { channel, code, senderName, expiresAt } = request;
  const approve = useChange("pairing.approve", { done: `${senderName} may now write to your agents.` });
  const reject = useChange("pairing.reject", { done: `The request of ${senderName} was dropped.` });
  const actions = (
    <>
      <Code fz="sm" fw={600} px={8} py={4} mr="xs">
        {code}
      </Code>
      <ChangeButton
        size="xs"
        variant="default"
        loading={reject.isPending}
        onClick={() => reject.mutate({ channel, code })}
      >
        Reject
      </ChangeButton>
      <ChangeButton size="xs" loading={approve.isPending} onClick={() => approve.mutate({ channel, code })}>
        Approve
      </ChangeButton>
    </>
  );
  return (
    <Row aside={actions}>
      <Text size="sm" fw={600}>
        {senderName}
      </Text>
      <Text size="xs" c="dimmed">
        {whereabouts(request)} · expires <RelativeTime at={expiresAt} />
      </Text>
    </Row>
  );
}

function PersonRow({ person }: { person: Person }): ReactNode {
  const { channel, senderId, senderName, isOwner } = person;
  const revoke = useChange("pairing.revoke", { done: `${senderName} is no longer paired.` });
  const consequence = `They become a stranger on every ${channel} account, and must pair again to be answered.`;
  const action = (
    <ConfirmButton
      size="xs"
      variant="light"
      color="red"
      loading={revoke.isPending}
      question={`Revoke ${senderName}?`}
      consequence={isOwner ? `This is the owner. ${consequence}` : consequence}
      onConfirm={() => revoke.mutate({ channel, senderId })}
    >
      Revoke
    </ConfirmButton>
  );
  return (
    <Row aside={action}>
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {senderName}
        </Text>
        {isOwner && <Badge size="sm">Owner</Badge>}
      </Group>
      <Text size="xs" c="dimmed">
        {whereabouts(person)}
      </Text>
    </Row>
  );
}

function whereabouts({ channel, accountId, senderId }: Request | Person): string {
  return `${channel}/${accountId} · id ${senderId}`;
}
