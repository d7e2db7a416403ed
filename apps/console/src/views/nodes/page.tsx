import { Alert, Code, Group, Text } from "@mantine/core";
import { type GatewayNode, nodeState, plural } from "@switchyard/protocol";
import { Server } from "lucide-react";
import type { ReactNode } from "react";
import { useChange, useMethod } from "../../gateway/index.ts";
import { ConfirmButton } from "../../ui/confirm-button.tsx";
import { ChangeButton, EmptyState, Lamp, Loaded, PageHeader, Panel, RelativeTime, toneOf } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

const TONES = { serving: "good", draining: "warn", drained: "idle" } as const;
const NONE_SERVES = "Nothing is received, run or sent until a node is resumed or another one starts.";

export default function NodesPage(): ReactNode {
  const nodes = useMethod("nodes.list", {}, { refreshOn: ["node.changed", "channel.changed"], everyMs: 1000 });
  const serving = nodes.data?.filter(({ isDraining }) => !isDraining).length;
  const empty = (
    <EmptyState icon={Server} title="This gateway works alone">
      Its store is a SQLite file, which no other gateway can share. With <Code>store.url</Code> set to a Postgres
      database, several gateways share the work and stand in for each other.
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Nodes" description="The gateways that share the store. Drain one before you restart it." />
      {serving === 0 && nodes.data?.length !== 0 && (
        <Alert color="red" title="No node is serving" mb="md">
          {NONE_SERVES}
        </Alert>
      )}
      <Panel flush>
        <Loaded query={nodes} empty={empty}>
          {(items) => (
            <Rows>
              {items.map((node) => (
                <NodeRow key={node.id} node={node} isLast={serving === 1} />
              ))}
            </Rows>
          )}
        </Loaded>
      </Panel>
    </>
  );
}

function NodeRow({ node, isLast }: { node: GatewayNode; isLast: boolean }): ReactNode {
  const { id, isThis, host, pid, version, joinedAt, jobs, commands, accounts } = node;
  const state = nodeState(node);
  return (
    <Row aside={<NodeAction node={node} isLast={isLast} />}>
      <Group gap={8}>
        <Lamp tone={TONES[state]} />
        <Text size="sm" fw={600}>
          {id}
        </Text>
        <Text size="sm">{state === "drained" ? "drained, and can be stopped" : state}</Text>
      </Group>
      <Group gap="md" fz="sm" my={2}>
        <span>{plural(jobs, "job")}</span>
        {commands > 0 && <span>{plural(commands, "background command")}</span>}
        {accounts.length === 0 && <span>Holds no account</span>}
        {accounts.map(({ channel, accountId, state: health }) => (
          <Group key={`${channel}/${accountId}`} gap={6} wrap="nowrap">
            <Lamp tone={toneOf(health)} label={health} />
            {channel}/{accountId}
          </Group>
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        {host} · pid {pid} · version {version} · joined <RelativeTime at={joinedAt} />
        {isThis && " · serves this console"}
      </Text>
    </Row>
  );
}

function NodeAction({ node: { id, isDraining }, isLast }: { node: GatewayNode; isLast: boolean }): ReactNode {
  const drain = useChange("nodes.drain", { done: `${id} is draining.` });
  const resume = useChange("nodes.resume", { done: `${id} is serving again.` });
  const look = { size: "xs", variant: "default", loading: drain.isPending || resume.isPending };
  if (isLast && !isDraining) {
    return (
      <ConfirmButton
        {...look}
        question="Drain the last node that serves?"
        consequence={NONE_SERVES}
        onConfirm={() => drain.mutate({ id })}
      >
        Drain
      </ConfirmButton>
    );
  }
  return (
    <ChangeButton {...look} onClick={() => (isDraining ? resume : drain).mutate({ id })}>
      {isDraining ? "Resume" : "Drain"}
    </ChangeButton>
  );
}
