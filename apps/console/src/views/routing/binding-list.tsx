import { Anchor, Badge, Button, Group, Pagination, Pill, Table, Text, TextInput } from "@mantine/core";
import { plural } from "@switchyard/protocol";
import { Search, SearchX, Split } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link } from "react-router";
import { EmptyState, Panel, useParam } from "../../ui/index.ts";
import { accountKey, type Binding, describeMatch, type Verdict } from "./bindings.ts";
import { exampleFor, questionSearch } from "./question.ts";

const PAGE_SIZE = 20;

const OUTCOMES = {
  won: { rank: 0, label: "Wins", color: "green" },
  outranked: { rank: 1, label: "Outranked", color: "yellow" },
  "no-match": { rank: 2, label: "No match", color: "gray" },
};

interface Row {
  binding: Binding;
  verdict: Verdict | undefined;
}

function findRows(bindings: Binding[], verdicts: Verdict[] | undefined, find: string, agent: string): Row[] {
  const verdictOf = new Map(verdicts?.map((verdict) => [verdict.index, verdict]));
  const words = find.toLowerCase().split(/\s+/);
  const rank = ({ verdict }: Row): number => OUTCOMES[verdict?.outcome ?? "no-match"].rank;
  return bindings
    .filter((binding) => {
      const { index, match, agentId } = binding;
      const text = `bindings[${index}] ${accountKey(match.channel, match.accountId)} ${describeMatch(binding)} ${agentId}`;
      return (!agent || agent === agentId) && words.every((word) => text.toLowerCase().includes(word));
    })
    .map((binding) => ({ binding, verdict: verdictOf.get(binding.index) }))
    .sort((one, other) => rank(one) - rank(other));
}

export function BindingList({
  bindings,
  verdicts,
}: {
  bindings: Binding[];
  verdicts: Verdict[] | undefined;
}): ReactNode {
  const [find, setFind] = useParam("find");
  const [agent, setAgent] = useParam("agent");
  const [pageParam, setPage] = useParam("page");
  const rows = useMemo(() => findRows(bindings, verdicts, find, agent), [bindings, verdicts, find, agent]);
  const pages = Math.ceil(rows.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(Number.parseInt(pageParam, 10) || 1, pages));

  if (bindings.length === 0) {
    const action = (
      <Button component={Link} to="/config" variant="default">
        Open the configuration
      </Button>
    );
    return (
      <Panel flush title="Bindings">
        <EmptyState icon={Split} title="No bindings, so the default agent answers" action={action}>
          A binding sends one person, group, server or account to another agent.
        </EmptyState>
      </Panel>
    );
  }

  const filters = (
    <Group gap="xs">
      {agent && (
        <Pill
          withRemoveButton
          onRemove={() => setAgent(null)}
          removeButtonProps={{ "aria-label": "Show every agent", "aria-hidden": false, tabIndex: 0 }}
        >
          to {agent}
        </Pill>
      )}
      <TextInput
        size="xs"
        type="search"
        aria-label="Find a binding"
        placeholder="Find a binding"
        leftSection={<Search size={14} />}
        value={find}
        onChange={({ target }) => setFind(target.value)}
      />
    </Group>
  );
  return (
    <Panel flush title="Bindings" action={filters}>
      {rows.length === 0 && <EmptyState icon={SearchX} title="No binding has those words" />}
      <Table>
        <Table.Tbody>
          {rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((row) => (
            <BindingRow key={row.binding.index} {...row} />
          ))}
        </Table.Tbody>
      </Table>
      {pages > 1 && (
        <Group justify="space-between" px="md" py="sm">
          <Text size="xs" c="dimmed">
            {plural(rows.length, "binding")}
          </Text>
          <Pagination
            size="sm"
            withControls={false}
            total={pages}
            value={page}
            onChange={(next) => setPage(String(next))}
          />
        </Group>
      )}
    </Panel>
  );
}

function BindingRow({ binding, verdict }: Row): ReactNode {
  const outcome = verdict && OUTCOMES[verdict.outcome];
  return (
    <Table.Tr>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        <Group justify="space-between" wrap="nowrap">
          <Anchor
            component={Link}
            to={questionSearch(exampleFor(binding))}
            size="sm"
            fw={600}
            title="Test this binding"
          >
            {describeMatch(binding)} → {binding.agentId}
          </Anchor>
          {outcome && (
            <Badge color={outcome.color} flex="none">
              {outcome.label}
            </Badge>
          )}
        </Group>
        <Text size="xs" c="dimmed">
          bindings[{binding.index}] · {accountKey(binding.match.channel, binding.match.accountId)}
        </Text>
        {verdict && (
          <Text size="sm" mt={4}>
            Because {verdict.reason}.
          </Text>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
