import { Badge, Button, Card, Code, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { plural } from "@switchyard/protocol";
import { Bot } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link, useParams } from "react-router";
import { type ItemOf, type Paged, usePaged } from "../../gateway/index.ts";
import { EmptyState, Loaded, Loading, LoadMore, PageHeader, Panel } from "../../ui/index.ts";
import classes from "./agents.module.css";
import { Specialists } from "./specialists.tsx";
import { Workspace } from "./workspace.tsx";

type Agent = ItemOf<"agents.list">;

export default function AgentsPage(): ReactNode {
  const [agentId] = (useParams()["*"] ?? "").split("/");
  const agents = usePaged("agents.list", {}, { by: "offset", pageSize: 120, refreshOn: ["config.changed"] });
  if (agentId) return <Loaded query={agents}>{() => <AgentPage id={agentId} agents={agents} />}</Loaded>;
  return (
    <>
      <PageHeader title="Agents" description="Each has its own models, tools and workspace.">
        <Button component={Link} to="/config" variant="default">
          Open the configuration
        </Button>
      </PageHeader>
      <Loaded query={agents}>
        {(list) => (
          <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
            {list.map((agent) => (
              <AgentCard key={agent.id} agent={agent} />
            ))}
          </SimpleGrid>
        )}
      </Loaded>
      <LoadMore list={agents} />
    </>
  );
}

function AgentCard({ agent }: { agent: Agent }): ReactNode {
  return (
    <Card component={Link} to={`/agents/${agent.id}`} className={classes.card}>
      <Group justify="space-between" wrap="nowrap">
        <Text fw={600} truncate>
          {agent.name || agent.id}
        </Text>
        {agent.isDefault && <Badge flex="none">Default</Badge>}
      </Group>
      <Text size="sm" c="dimmed" lineClamp={2} mt={2} mb="md" flex={1}>
        {agent.description || "No description"}
      </Text>
      <Group justify="space-between" gap="xs">
        <Code>{agent.models[0]}</Code>
        <Text size="xs" c="dimmed">
          {plural(agent.tools.length, "tool")}
        </Text>
      </Group>
    </Card>
  );
}

function AgentPage({ id, agents }: { id: string; agents: Paged<Agent> }): ReactNode {
  const agent = agents.data?.find((one) => one.id === id.toLowerCase());
  const isOnLaterPage = !agent && agents.hasMore && !agents.error;
  useEffect(() => {
    if (isOnLaterPage && !agents.isLoadingMore) agents.loadMore();
  }, [isOnLaterPage, agents]);

  const back = (
    <Button component={Link} to="/agents" variant="default">
      All agents
    </Button>
  );
  if (isOnLaterPage) return <Loading />;
  if (!agent) return <EmptyState icon={Bot} title={`The configuration has no agent "${id}"`} action={back} />;
  return (
    <>
      <PageHeader title={agent.name || agent.id} description={agent.description}>
        {back}
      </PageHeader>
      <Stack>
        <Facts agent={agent} />
        <Workspace key={agent.id} agentId={agent.id} />
        <Specialists agentId={agent.id} />
      </Stack>
    </>
  );
}

function Facts({ agent }: { agent: Agent }): ReactNode {
  return (
    <Panel>
      <dl className={classes.facts}>
        <dt>Id</dt>
        <dd>
          <Code>{agent.id}</Code>
          {agent.isDefault && "takes the messages that no binding matches"}
        </dd>
        <dt>Models</dt>
        <dd>
          {agent.models.map((model, index) => (
            <span key={index}>
              {index > 0 && "then "}
              <Code>{model}</Code>
            </span>
          ))}
        </dd>
        <dt>Tools</dt>
        <dd>
          {agent.tools.length === 0 && "None"}
          {agent.tools.map((tool) => (
            <Code key={tool}>{tool}</Code>
          ))}
        </dd>
        <dt>Workspace</dt>
        <dd>{agent.workspace}</dd>
        {agent.timeZone && (
          <>
            <dt>Time zone</dt>
            <dd>{agent.timeZone}</dd>
          </>
        )}
      </dl>
    </Panel>
  );
}
