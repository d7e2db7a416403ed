import type { RunDetail } from "@switchyard/protocol";
import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "react-router";
import type { Paged } from "../../gateway/index.ts";
import { RUN_ROW_HEIGHT, RunRow } from "../../ui/index.ts";
import classes from "./runs.module.css";

const ROWS_AHEAD = 100;
const Row = memo(RunRow);

interface RunListProps {
  runs: RunDetail[];
  pages: Paged<RunDetail>;
  currentId?: string;
}

/** Draws only the rows in sight, and loads the next page before the end is reached. */
export function RunList({ runs, pages, currentId }: RunListProps): ReactNode {
  const { search } = useLocation();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: runs.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => RUN_ROW_HEIGHT,
    overscan: 6,
  });
  const rows = virtualizer.getVirtualItems();
  const first = rows[0]?.index ?? 0;
  const wantsMore = pages.hasMore && !pages.isLoadingMore && !pages.error && first + ROWS_AHEAD > runs.length;
  useEffect(() => {
    if (wantsMore) pages.loadMore();
  }, [wantsMore, pages]);

  return (
    <nav ref={scroller} className={classes.scroller} aria-label="Runs">
      <div style={{ height: virtualizer.getTotalSize(), paddingTop: first * RUN_ROW_HEIGHT }}>
        {runs.slice(first, first + rows.length).map((run) => (
          <Row key={run.id} run={run} to={`/runs/${run.id}${search}`} isCurrent={run.id === currentId} />
        ))}
      </div>
    </nav>
  );
}
