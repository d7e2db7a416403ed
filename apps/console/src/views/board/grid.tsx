// The board as one grid: a column for each status, and one row, or a lane for each agent.
import { useDroppable } from "@dnd-kit/core";
import { Button } from "@mantine/core";
import type { CardStatus, CardSummary } from "@switchyard/protocol";
import { Archive } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { useAgentIds } from "../../gateway/index.ts";
import { ErrorState, formatCount, Lamp, LoadMore, useParam } from "../../ui/index.ts";
import classes from "./board.module.css";
import { DraggableCard } from "./card.tsx";
import { Dragging, nameOf } from "./dragging.tsx";
import type { Move } from "./mover.tsx";
import { isHome, stepsOf, type Target } from "./moves.ts";
import { COLUMNS, STATUSES } from "./statuses.ts";
import { type Filter, latestCards, type Stats, total, useColumns } from "./use-cards.ts";

interface GridProps {
  filter: Filter;
  /** Of this board and assignee. They know nothing of tenants. */
  stats: Stats;
  hasLanes: boolean;
  onOpen: (id: number) => void;
  onMove: Move;
}

function isIn({ status, assignee }: Target): (item: Pick<CardSummary, "status" | "assignee">) => boolean {
  return (item) => isHome(item, { status, assignee });
}

export function Grid({ filter, stats, hasLanes, onOpen, onMove }: GridProps): ReactNode {
  const [showsArchived, setShowsArchived] = useState(false);
  const [, chooseAgent] = useParam("agent");
  const agents = useAgentIds();
  const columns = useColumns(filter, showsArchived);
  const cards = latestCards(columns).filter(({ status }) => showsArchived || status !== "archived");
  const everyLane = new Set([...agents, ...stats.flatMap(({ assignee }) => assignee ?? []), null]);
  const agentLanes = filter.assignee ? [filter.assignee] : [...everyLane];
  const lanes = hasLanes ? agentLanes : [undefined];
  const failed = Object.values(columns).find(({ error }) => error);
  const isFolded = (status: CardStatus): boolean => status === "archived" && !showsArchived;

  function countOf(status: CardStatus): string {
    if (!filter.tenant) return formatCount(total(stats.filter(isIn({ status }))));
    const { data = [], hasMore } = columns[status];
    return formatCount(data.length) + (hasMore ? "+" : "");
  }

  function moreOf(target: Target, shown: number): ReactNode {
    const column = columns[target.status];
    if (isFolded(target.status) || !column.hasMore) return null;
    if (target.assignee === undefined || filter.assignee || filter.tenant) return <LoadMore list={column} />;
    const hidden = total(stats.filter(isIn(target))) - shown;
    if (hidden <= 0) return null;
    // An agent's cards may lie thousands deep in the column, and its own list has them first.
    const { assignee } = target;
    return (
      <Button variant="subtle" size="xs" fullWidth onClick={assignee ? () => chooseAgent(assignee) : column.loadMore}>
        {formatCount(hidden)} more
      </Button>
    );
  }

  function cellOf(target: Target, dragged: CardSummary | undefined): ReactNode {
    const held = cards.filter(isIn(target));
    return (
      <Cell key={target.status} target={target} dragged={dragged}>
        <ul>
          {held.map((card) => (
            <DraggableCard key={card.id} card={card} onOpen={onOpen} />
          ))}
        </ul>
        {moreOf(target, held.length)}
      </Cell>
    );
  }

  return (
    <div className={classes.scroller}>
      {failed?.error && <ErrorState error={failed.error} retry={failed.refetch} />}
      <Dragging cards={cards} onMove={onMove}>
        {(dragged) => (
          <div className={classes.grid} data-lanes={hasLanes} data-archived={showsArchived}>
            {COLUMNS.map((status) => (
              <header key={status} className={classes.heading}>
                {status !== "archived" && <Lamp tone={STATUSES[status].tone} />}
                {!isFolded(status) && (
                  <h2>
                    {STATUSES[status].title} <span>{countOf(status)}</span>
                  </h2>
                )}
                {status === "archived" && (
                  <button
                    type="button"
                    title="Archived cards"
                    aria-pressed={showsArchived}
                    onClick={() => setShowsArchived(!showsArchived)}
                  >
                    <Archive size={15} />
                  </button>
                )}
              </header>
            ))}
            {lanes.map((assignee) => (
              <Fragment key={assignee ?? ""}>
                {assignee !== undefined && (
                  <h3 className={classes.lane}>
                    <span>{assignee ?? "Unassigned"}</span>
                  </h3>
                )}
                {COLUMNS.map((status) => cellOf({ status, assignee }, dragged))}
              </Fragment>
            ))}
          </div>
        )}
      </Dragging>
    </div>
  );
}

function Cell({
  target,
  dragged,
  children,
}: {
  target: Target;
  dragged?: CardSummary;
  children: ReactNode;
}): ReactNode {
  const isLegal = dragged !== undefined && stepsOf(dragged, target).length > 0;
  const isClosed = dragged !== undefined && !isLegal && !isHome(dragged, target);
  const { setNodeRef, isOver } = useDroppable({ id: nameOf(target), data: target, disabled: isClosed });
  return (
    <section
      ref={setNodeRef}
      className={classes.cell}
      aria-label={nameOf(target)}
      data-legal={isLegal || undefined}
      data-closed={isClosed || undefined}
      data-over={isOver || undefined}
    >
      {children}
    </section>
  );
}
