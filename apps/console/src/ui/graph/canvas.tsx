// What every drawing of boxes and lines shares: its look, and that nothing in it can be dragged or rewired.
import "@xyflow/react/dist/base.css";
import { type Edge, Handle, type Node, Position, ReactFlow, type ReactFlowProps } from "@xyflow/react";
import type { ReactNode } from "react";
import classes from "./canvas.module.css";
import type { GraphEdge } from "./layers.ts";

export const BOX_CLASS = classes.box;

export function Canvas<Box extends Node>(props: ReactFlowProps<Box>): ReactNode {
  return (
    <ReactFlow
      className={classes.canvas}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      panActivationKeyCode={null}
      proOptions={{ hideAttribution: true }}
      {...props}
    />
  );
}

/** Lines reach a box on its left, and leave on its right. */
export function WithHandles({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Left} />
      {children}
      <Handle type="source" position={Position.Right} />
    </>
  );
}

export function lineOf({ from, to }: GraphEdge, isLit: boolean): Edge {
  return { id: `${from} ${to}`, source: from, target: to, className: isLit ? classes.lit : "" };
}
