import type { WorkflowDetail } from "@switchyard/protocol";
import { type ReactNode, useMemo } from "react";
import { Graph, type GraphNode } from "../../ui/graph/graph.tsx";
import { placeInLayers } from "../../ui/graph/layers.ts";
import { formatMoney } from "../../ui/index.ts";
import { costOf, stateOfStep, unitsOf } from "./units.ts";

const ROW_HEIGHT = 66;
const MARGIN = 100;

interface FlowGraphProps {
  flow: WorkflowDetail;
  /** The steps in which something waits for a person. */
  asking: string[];
  selectedId?: string;
  onSelect: (id: string) => void;
}

export function FlowGraph({ flow, asking, selectedId, onSelect }: FlowGraphProps): ReactNode {
  const { steps } = flow;
  const edges = useMemo(() => steps.flatMap(({ id, needs }) => needs.map((from) => ({ from, to: id }))), [steps]);
  const nodes = steps.map(({ id }) => nodeOf(flow, id, asking.includes(id)));
  const places = placeInLayers(
    steps.map(({ id }) => id),
    edges,
  );
  const rows = Math.max(...[...places.values()].map(({ row }) => row)) + 1;
  return (
    <div style={{ height: `clamp(280px, ${rows * ROW_HEIGHT + MARGIN}px, 55vh)` }}>
      <Graph label="Steps" nodes={nodes} edges={edges} selectedId={selectedId} onSelect={onSelect} />
    </div>
  );
}

function nodeOf(flow: WorkflowDetail, id: string, isAsking: boolean): GraphNode {
  const units = unitsOf(flow, id);
  const { words, tone } = isAsking ? { words: "Needs a person", tone: "warn" as const } : stateOfStep(flow, id);
  const { itemCount, attempts = [] } = units[0] ?? {};
  const done = units.filter(({ index, isUndo, status }) => index !== undefined && !isUndo && status === "succeeded");
  const tries = attempts.filter(({ stage }) => stage === "work").length;
  const { usd } = costOf(units);
  const facts = [
    words,
    itemCount !== undefined && `${done.length}/${itemCount}`,
    tries > 1 && `×${tries}`,
    usd > 0 && formatMoney(usd),
  ];
  return { id, title: id, detail: facts.filter(Boolean).join(" · "), tone };
}
