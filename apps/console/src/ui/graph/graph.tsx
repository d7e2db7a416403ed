// A directed graph in layers, to pan and zoom. It knows nothing of what its nodes stand for.
import { Controls, type Edge, type Node, type NodeProps } from "@xyflow/react";
import { type ReactNode, useMemo, useState } from "react";
import { Lamp, type Tone } from "../index.ts";
import { BOX_CLASS, Canvas, lineOf, WithHandles } from "./canvas.tsx";
import classes from "./graph.module.css";
import { type GraphEdge, placeInLayers } from "./layers.ts";

export type { GraphEdge };

export interface GraphNode {
  id: string;
  title: string;
  detail: string;
  tone: Tone;
}

interface GraphProps {
  label: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
  selectedId?: string;
  onSelect: (id: string) => void;
}

type BoxNode = Node<{ node: GraphNode; isSelected: boolean }>;

const BOX = { width: 200, height: 52 };
const LAYER_WIDTH = 264;
const ROW_HEIGHT = 66;
const NODE_TYPES = { box: Box };
/** A large graph opens on its first nodes, at a size that can be read. */
const NODES_AT_FIRST_SIGHT = 16;

export function Graph({ label, nodes, edges, selectedId, onSelect }: GraphProps): ReactNode {
  const [hoveredId, setHoveredId] = useState<string>();
  const boxes = useMemo(() => placeBoxes(nodes, edges, selectedId), [nodes, edges, selectedId]);
  const lines = useMemo(() => drawLines(edges, hoveredId ?? selectedId), [edges, hoveredId, selectedId]);
  return (
    <figure className={classes.graph} aria-label={label}>
      <Canvas
        nodes={boxes}
        edges={lines}
        nodeTypes={NODE_TYPES}
        onNodeClick={(_event, { id }) => onSelect(id)}
        onNodeMouseEnter={(_event, { id }) => setHoveredId(id)}
        onNodeMouseLeave={() => setHoveredId(undefined)}
        fitView
        fitViewOptions={{ nodes: boxes.slice(0, NODES_AT_FIRST_SIGHT), minZoom: 0.6, maxZoom: 1 }}
        minZoom={0.05}
        panOnScroll
      >
        <Controls showInteractive={false} fitViewOptions={{ maxZoom: 1 }} />
      </Canvas>
    </figure>
  );
}

function placeBoxes(nodes: GraphNode[], edges: GraphEdge[], selectedId: string | undefined): BoxNode[] {
  const ids = nodes.map(({ id }) => id);
  const places = placeInLayers(ids, edges);
  const boxes = nodes.map((node) => {
    const { layer = 0, row = 0 } = places.get(node.id) ?? {};
    const position = { x: layer * LAYER_WIDTH, y: row * ROW_HEIGHT };
    const data = { node, isSelected: node.id === selectedId };
    return { id: node.id, type: "box", position, ...BOX, measured: BOX, data };
  });
  return boxes.sort((a, b) => a.position.y - b.position.y);
}

function drawLines(edges: GraphEdge[], litId: string | undefined): Edge[] {
  return edges.map((edge) => lineOf(edge, edge.from === litId || edge.to === litId));
}

function Box({ data: { node, isSelected } }: NodeProps<BoxNode>): ReactNode {
  return (
    <WithHandles>
      <button type="button" className={`${BOX_CLASS} ${classes.box}`} title={node.title} aria-current={isSelected}>
        <strong>{node.title}</strong>
        <small>{node.detail}</small>
        <Lamp tone={node.tone} />
      </button>
    </WithHandles>
  );
}
