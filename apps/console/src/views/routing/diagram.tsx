// Lays the picture out to fit its panel, so that it needs no panning or zooming and scrolls with the page.
import { useElementSize } from "@mantine/hooks";
import type { Edge, Node, NodeProps } from "@xyflow/react";
import { type ReactNode, useMemo } from "react";
import { Link } from "react-router";
import { BOX_CLASS, Canvas, lineOf, WithHandles } from "../../ui/graph/canvas.tsx";
import { Lamp, toneOf } from "../../ui/index.ts";
import classes from "./diagram.module.css";
import type { Box, Picture } from "./picture.ts";

type BoxNode = Node<{ box: Box; isLit: boolean }>;

const BOX_HEIGHT = 52;
const ROW_HEIGHT = 64;
const BOX_SHARE = 0.28;
const NODE_TYPES = { box: BoxView };

export function Diagram({ picture }: { picture: Picture }): ReactNode {
  const { ref, width } = useElementSize();
  const height = Math.max(2, ...picture.columns.map((column) => column.length)) * ROW_HEIGHT;
  const nodes = useMemo(() => placeBoxes(picture, width, height), [picture, width, height]);
  const edges = useMemo(() => layTracks(picture), [picture]);
  return (
    <figure className={classes.diagram} aria-label="Routes">
      <figcaption className={classes.headings}>
        <span>Channels</span>
        <span>Bindings</span>
        <span>Agents</span>
      </figcaption>
      <div ref={ref} style={{ height }}>
        {width > 0 && (
          <Canvas
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            panOnDrag={false}
            zoomActivationKeyCode={null}
            zoomOnScroll={false}
            zoomOnPinch={false}
            zoomOnDoubleClick={false}
            preventScrolling={false}
          />
        )}
      </div>
    </figure>
  );
}

function placeBoxes({ columns, lit }: Picture, width: number, height: number): BoxNode[] {
  const boxWidth = Math.floor(width * BOX_SHARE);
  return columns.flatMap((boxes, column) => {
    const top = (height - boxes.length * ROW_HEIGHT + ROW_HEIGHT - BOX_HEIGHT) / 2;
    return boxes.map((box, row) => ({
      id: box.id,
      type: "box",
      position: { x: (column * (width - boxWidth)) / 2, y: top + row * ROW_HEIGHT },
      width: boxWidth,
      height: BOX_HEIGHT,
      measured: { width: boxWidth, height: BOX_HEIGHT },
      data: { box, isLit: lit.includes(box.id) },
    }));
  });
}

function layTracks({ tracks, lit }: Picture): Edge[] {
  return tracks.map((track) => {
    const isLit = lit.includes(track.from) && lit.includes(track.to);
    return { ...lineOf(track, isLit), zIndex: Number(isLit) };
  });
}

function BoxView({ data: { box, isLit } }: NodeProps<BoxNode>): ReactNode {
  const attributes = {
    className: `${BOX_CLASS} ${classes.box}`,
    title: `${box.title} (${box.detail})`,
    "aria-current": isLit,
    "data-fallback": box.isFallback || undefined,
  };
  const content = (
    <>
      <strong>{box.title}</strong>
      <small>{box.detail}</small>
      {box.state && <Lamp tone={toneOf(box.state)} label={box.state} />}
    </>
  );
  return (
    <WithHandles>
      {box.to ? (
        <Link to={box.to} {...attributes}>
          {content}
        </Link>
      ) : (
        <div {...attributes}>{content}</div>
      )}
    </WithHandles>
  );
}
