import { useDraggable } from "@dnd-kit/core";
import { type CardSummary, plural } from "@switchyard/protocol";
import { ArrowDown, ArrowUp, GripVertical } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useCanChange } from "../../gateway/index.ts";
import { RelativeTime, type Tone, useNow } from "../../ui/index.ts";
import classes from "./board.module.css";

const MAX_NAMED_PARENTS = 3;

function named(parents: { id: number }[]): string {
  return parents.length > MAX_NAMED_PARENTS
    ? plural(parents.length, "card")
    : parents.map(({ id }) => `#${id}`).join(", ");
}

function Note({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <p className={classes.note} data-tone={tone}>
      <span>{children}</span>
    </p>
  );
}

/** Why a card is not getting on. */
export function Holdups({ card }: { card: CardSummary }): ReactNode {
  const { status, reason, failures, waitingOn, scheduledAt, assignee } = card;
  const now = useNow(20_000, scheduledAt !== null);
  if (status === "done" || status === "archived") return null;
  const archived = waitingOn.filter((parent) => parent.status === "archived");
  const open = waitingOn.filter((parent) => parent.status !== "archived");
  return (
    <>
      {reason && (
        <Note tone={status === "blocked" ? "bad" : "warn"}>
          {failures > 0 && `${plural(failures, "failure")}: `}
          {reason}
        </Note>
      )}
      {archived.length > 0 && (
        <Note tone="bad">Never starts: {named(archived)} archived unfinished. Unlink to go on.</Note>
      )}
      {open.length > 0 && <Note tone="idle">Waits for {named(open)}</Note>}
      {scheduledAt !== null && scheduledAt > now && (
        <Note tone="idle">
          Starts <RelativeTime at={scheduledAt} />
        </Note>
      )}
      {status === "ready" && assignee === null && <Note tone="warn">Needs an assignee</Note>}
    </>
  );
}

interface CardProps {
  card: CardSummary;
  onOpen?: (id: number) => void;
}

export const CardFace = memo(function CardFace({ card, onOpen }: CardProps): ReactNode {
  const Arrow = card.priority > 0 ? ArrowUp : ArrowDown;
  return (
    <>
      <button type="button" className={classes.title} onClick={() => onOpen?.(card.id)}>
        {card.title}
      </button>
      <Holdups card={card} />
      <div className={classes.facts}>
        <span>#{card.id}</span>
        {card.assignee && <span className={classes.chip}>{card.assignee}</span>}
        {card.tenant && <span title="Tenant">{card.tenant}</span>}
        {card.priority !== 0 && (
          <span className={classes.priority} data-high={card.priority > 0} title={`Priority ${card.priority}`}>
            <Arrow size={12} />
            {Math.abs(card.priority)}
          </span>
        )}
      </div>
    </>
  );
});

/** A mouse or a finger takes the card anywhere. The keyboard takes it by the grip, so that Enter on the title opens it. */
export function DraggableCard({ card, onOpen }: CardProps): ReactNode {
  const disabled = !useCanChange() || card.status === "archived";
  const { setNodeRef, setActivatorNodeRef, listeners, attributes, isDragging } = useDraggable({
    id: card.id,
    disabled,
  });
  return (
    <li ref={setNodeRef} className={classes.card} data-lifted={isDragging || undefined} {...listeners}>
      <CardFace card={card} onOpen={onOpen} />
      {!disabled && (
        <button
          type="button"
          ref={setActivatorNodeRef}
          className={classes.grip}
          aria-label={`Move card ${card.id}`}
          {...attributes}
        >
          <GripVertical size={14} />
        </button>
      )}
    </li>
  );
}
