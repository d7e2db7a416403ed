import { Anchor, Code, Group, SimpleGrid, Text } from "@mantine/core";
import { Inbox, Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { type ItemOf, useMethod, usePaged } from "../../gateway/index.ts";
import { EmptyState, Loaded, LoadMore, PageHeader, Panel, RelativeTime, StatusBadge } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

export default function HooksPage(): ReactNode {
  return (
    <>
      <PageHeader title="Webhooks" description="What outside programs may start, and what they have started." />
      <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
        <Hooks />
        <Calls />
      </SimpleGrid>
    </>
  );
}

function Hooks(): ReactNode {
  const hooks = useMethod("hooks.list", {}, { refreshOn: ["config.changed"] });
  const empty = (
    <EmptyState icon={Webhook} title="No webhook is set up">
      Add one under <Code>hooks</Code> in the configuration, with <Code>enabled: true</Code>.
    </EmptyState>
  );
  return (
    <Panel title="Hooks" flush>
      <Loaded query={hooks} empty={empty}>
        {(items) => (
          <Rows>
            {items.map((hook) => (
              <HookRow key={JSON.stringify(hook)} hook={hook} />
            ))}
          </Rows>
        )}
      </Loaded>
    </Panel>
  );
}

function HookRow({ hook: { name, auth, action, target, filter } }: { hook: ItemOf<"hooks.list"> }): ReactNode {
  return (
    <Row>
      <Text size="sm" fw={600}>
        POST /hooks/{name}
      </Text>
      <Text size="sm">
        Starts {action}
        {filter.length > 0 && ` when ${filter.join(" and ")}`}
      </Text>
      <Text size="xs" c="dimmed">
        Opened by a {auth} · answers {target}
      </Text>
    </Row>
  );
}

function Calls(): ReactNode {
  const calls = usePaged("hooks.calls", {}, { by: "before", pageSize: 25, refreshOn: ["hook.changed"] });
  const empty = (
    <EmptyState icon={Inbox} title="No call has been accepted">
      A call with a wrong name, token or signature shows in the log.
    </EmptyState>
  );
  return (
    <Panel title="Latest calls" flush>
      <Loaded query={calls} empty={empty}>
        {(items) => (
          <Rows>
            {items.map((call) => (
              <CallRow key={call.id} call={call} />
            ))}
          </Rows>
        )}
      </Loaded>
      <LoadMore list={calls} />
    </Panel>
  );
}

function CallRow({ call }: { call: ItemOf<"hooks.calls"> }): ReactNode {
  const { hook, status, runId, cardId, repeats, error, receivedAt } = call;
  return (
    <Row aside={status !== "ignored" && <StatusBadge status={status} />}>
      <Text size="sm" fw={600}>
        {hook}
      </Text>
      <Group gap="xs" fz="xs" c="dimmed">
        <RelativeTime at={receivedAt} />
        {runId && (
          <Anchor component={Link} to={`/runs/${runId}`} inherit underline="always">
            Run
          </Anchor>
        )}
        {cardId !== null && <span>Card {cardId}</span>}
        {status === "ignored" && <span>Ignored, because it met no filter</span>}
        {repeats > 0 && <span>Received {repeats + 1} times, started once</span>}
      </Group>
      {error && (
        <Text size="xs" c="red">
          {error}
        </Text>
      )}
    </Row>
  );
}
