import { type RunKind, runState } from "@switchyard/protocol";
import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { formatDuration, formatMoney, Lamp, titleOf, toneOf, toneOfRun, useNow } from "../../ui/index.ts";
import classes from "./timeline.module.css";
import type { TreeNode } from "./tree.ts";

const MAX_INDENT = 6;
/** Of these, the kind says more than the agent. */
const NAMED_KINDS: ReadonlySet<RunKind> = new Set(["wake", "recall", "command"]);

/** The tree, with each run's time in the queue and at work drawn on one scale. */
export function Timeline({ nodes, currentId }: { nodes: TreeNode[]; currentId: string }): ReactNode {
  const { search } = useLocation();
  const now = useNow(
    500,
    nodes.some(({ isLive }) => isLive),
  );
  const start = Math.min(...nodes.map(({ run }) => run.createdAt));
  const end = Math.max(
    start + 1,
    ...nodes.map(({ run }) => run.endedAt ?? Math.max(now, run.startedAt ?? run.createdAt)),
  );
  const percent = (ms: number): string => `${(100 * Math.max(0, ms)) / (end - start)}%`;

  return (
    <div className={classes.timeline}>
      <div className={classes.head}>
        <span>Run</span>
        <span className={classes.scale}>
          <span>0</span>
          <span>{formatDuration(end - start)}</span>
        </span>
        <span className={classes.figure}>Time</span>
        <span className={classes.figure}>Cost</span>
      </div>
      {nodes.map(({ run, depth }) => {
        const endedAt = run.endedAt ?? end;
        const startedAt = run.startedAt ?? endedAt;
        return (
          <Link
            key={run.id}
            to={`/runs/${run.id}${search}`}
            className={classes.node}
            aria-current={run.id === currentId}
          >
            <span className={classes.name} style={{ paddingLeft: Math.max(0, Math.min(depth, MAX_INDENT) - 1) * 22 }}>
              {depth > 0 && <CornerDownRight size={13} />}
              <Lamp tone={toneOfRun(run)} label={runState(run)} />
              <span>{titleOf(run)}</span>
              <small>{NAMED_KINDS.has(run.kind) ? run.kind : run.agentId}</small>
            </span>
            <span className={classes.track} data-tone={toneOf(run.status)}>
              <i style={{ marginLeft: percent(run.createdAt - start), width: percent(startedAt - run.createdAt) }} />
              {run.startedAt !== null && <b style={{ width: percent(endedAt - startedAt) }} />}
            </span>
            <span className={classes.figure}>{run.startedAt === null ? "–" : formatDuration(endedAt - startedAt)}</span>
            <span className={classes.figure}>{formatMoney(run.usd)}</span>
          </Link>
        );
      })}
    </div>
  );
}
