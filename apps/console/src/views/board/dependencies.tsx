import { Group, Text } from "@mantine/core";
import { type CardSummary, plural } from "@switchyard/protocol";
import { Workflow } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { usePaged } from "../../gateway/index.ts";
import { Graph, type GraphEdge, type GraphNode } from "../../ui/graph/graph.tsx";
import { EmptyState, Loaded, LoadMore } from "../../ui/index.ts";
import classes from "./board.module.css";
import { STATUSES } from "./statuses.ts";
import { type Filter, whenCardsChange } from "./use-cards.ts";

const PAGE_SIZE = 200;

interface DependenciesProps {
  filter: Filter;
  selectedId: string;
  onOpen: (id: number) => void;
}

/** The cards that have links. A parent that is not among them is drawn from what its child knows. */
function graphOf(cards: CardSummary[]): { nodes: GraphNode[]; edges: GraphEdge[] } {
  const edges = cards.flatMap(({ id, parents }) => parents.map((parent) => ({ from: String(parent), to: String(id) })));
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const nodes = new Map<number, GraphNode>();
  for (const { id, title, status, assignee } of cards) {
    const detail = `#${id} · ${STATUSES[status].title} · ${assignee ?? "unassigned"}`;
    if (linked.has(String(id))) nodes.set(id, { id: String(id), title, detail, tone: STATUSES[status].tone });
  }
  for (const { parents, waitingOn } of cards) {
    for (const id of parents.filter((parent) => !nodes.has(parent))) {
      const status = waitingOn.find((parent) => parent.id === id)?.status ?? "done";
      const { title, tone } =
        status === "archived" ? { title: "Archived unfinished", tone: "bad" as const } : STATUSES[status];
      nodes.set(id, { id: String(id), title: `Card ${id}`, detail: title, tone });
    }
  }
  return { nodes: [...nodes.values()], edges };
}

export default function Dependencies({ filter, selectedId, onOpen }: DependenciesProps): ReactNode {
  const list = usePaged("board.list", filter, { ...whenCardsChange(filter.board), by: "before", pageSize: PAGE_SIZE });
  const { nodes, edges } = useMemo(() => graphOf(list.data ?? []), [list.data]);
  return (
    <div className={classes.dependencies}>
      <Loaded query={list}>
        {(cards) => (
          <>
            {nodes.length > 0 ? (
              <Graph
                label="Dependencies"
                nodes={nodes}
                edges={edges}
                selectedId={selectedId}
                onSelect={(id) => onOpen(Number(id))}
              />
            ) : (
              <EmptyState icon={Workflow} title="None of these cards waits for another">
                Open a card and give it a parent. It then starts when that one is done.
              </EmptyState>
            )}
            <Group justify="center" gap={0} mih={36}>
              <Text size="xs" c="dimmed">
                The links of {list.hasMore && "the newest "}
                {plural(cards.length, "card")}. Work flows from left to right.
              </Text>
              <LoadMore list={list} label="Add older cards" />
            </Group>
          </>
        )}
      </Loaded>
    </div>
  );
}
