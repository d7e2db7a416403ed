// Dragging by mouse, touch and keyboard. Only the cells that may take the card are droppable.
import {
  type Announcements,
  type CollisionDetection,
  DndContext,
  type DragEndEvent,
  DragOverlay,
  type KeyboardCoordinateGetter,
  KeyboardSensor,
  MouseSensor,
  type Over,
  pointerWithin,
  TouchSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import type { CardSummary } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import classes from "./board.module.css";
import { CardFace } from "./card.tsx";
import type { Move } from "./mover.tsx";
import { stepsOf, type Target } from "./moves.ts";
import { STATUSES } from "./statuses.ts";

const INSET = 6;
const ARROWS: Record<string, { side: "left" | "top"; sign: number }> = {
  ArrowLeft: { side: "left", sign: -1 },
  ArrowRight: { side: "left", sign: 1 },
  ArrowUp: { side: "top", sign: -1 },
  ArrowDown: { side: "top", sign: 1 },
};

export function nameOf({ status, assignee }: Target): string {
  return STATUSES[status].title + (assignee === undefined ? "" : `, ${assignee ?? "unassigned"}`);
}

function targetOf(over: Over | null): Target | undefined {
  return over?.data.current as Target | undefined;
}

/** An arrow key jumps to the nearest cell that way, in the same row or column. */
const jumpToNextCell: KeyboardCoordinateGetter = (event, { context, currentCoordinates }) => {
  const arrow = ARROWS[event.code];
  const here = context.over && context.droppableRects.get(context.over.id);
  if (!arrow || !here) return undefined;
  event.preventDefault();
  const { side, sign } = arrow;
  const across = side === "left" ? "top" : "left";
  const [next] = context.droppableContainers
    .getEnabled()
    .flatMap(({ id }) => context.droppableRects.get(id) ?? [])
    .filter((cell) => Math.abs(cell[across] - here[across]) < 1 && (cell[side] - here[side]) * sign > 1)
    .sort((a, b) => (a[side] - b[side]) * sign);
  if (!next) return undefined;
  return { ...currentCoordinates, [side === "left" ? "x" : "y"]: next[side] + INSET };
};

/** The keyboard has no pointer, so the card's corner stands for one. */
const cellUnderPointer: CollisionDetection = (drag) => {
  const corner = { x: drag.collisionRect.left + INSET, y: drag.collisionRect.top + INSET };
  return pointerWithin({ ...drag, pointerCoordinates: drag.pointerCoordinates ?? corner });
};

const ANNOUNCEMENTS: Announcements = {
  onDragStart: ({ active }) => `Picked up card ${active.id}.`,
  onDragOver: ({ over }) => (over ? `Over ${over.id}.` : "The card cannot go here."),
  onDragEnd: ({ over }) => (over ? `Dropped on ${over.id}.` : "The card stays where it was."),
  onDragCancel: () => "The card stays where it was.",
};

const MOUSE = { activationConstraint: { distance: 6 } };
// A finger that moves at once is scrolling.
const TOUCH = { activationConstraint: { delay: 250, tolerance: 8 } };
const KEYBOARD = { coordinateGetter: jumpToNextCell, scrollBehavior: "auto" as const };

interface DraggingProps {
  cards: CardSummary[];
  onMove: Move;
  children: (dragged: CardSummary | undefined) => ReactNode;
}

export function Dragging({ cards, onMove, children }: DraggingProps): ReactNode {
  const [lifted, setLifted] = useState<CardSummary>();
  // The card may change while it is held.
  const dragged = lifted && (cards.find(({ id }) => id === lifted.id) ?? lifted);
  const sensors = useSensors(
    useSensor(MouseSensor, MOUSE),
    useSensor(TouchSensor, TOUCH),
    useSensor(KeyboardSensor, KEYBOARD),
  );
  function drop({ over }: DragEndEvent): void {
    const target = targetOf(over);
    setLifted(undefined);
    if (dragged && target && stepsOf(dragged, target).length > 0) onMove(dragged, target);
  }
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={cellUnderPointer}
      accessibility={{ announcements: ANNOUNCEMENTS }}
      autoScroll={{ threshold: { x: 0.1, y: 0.1 } }}
      onDragStart={({ active }) => setLifted(cards.find(({ id }) => id === active.id))}
      onDragEnd={drop}
      onDragCancel={() => setLifted(undefined)}
    >
      {children(dragged)}
      <DragOverlay dropAnimation={null} transition="none">
        {dragged && (
          <div className={classes.card} data-flying inert>
            <CardFace card={dragged} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
