import { plural, type RunDetail, runState } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Link, type To } from "react-router";
import { formatMoney } from "./format.ts";
import classes from "./row.module.css";
import { Lamp, toneOfRun } from "./status.tsx";
import { RelativeTime } from "./time.tsx";

export const RUN_ROW_HEIGHT = 60;

export function titleOf(run: RunDetail): string {
  return run.label || `A ${run.kind} of ${run.agentId}`;
}

/** The first run of a tree, standing for all of it. */
export function RunRow({ run, to, isCurrent }: { run: RunDetail; to: To; isCurrent?: boolean }): ReactNode {
  const { runs, live, usd } = run.tree ?? { runs: 1, live: 0, usd: run.usd };
  const status = live > 0 && run.endedAt !== null ? "running" : run.status;
  const state = runState({ ...run, status });
  const facts = [status !== "succeeded" && state, run.agentId, run.channel, runs > 1 && plural(runs, "run")];
  return (
    <Link to={to} className={classes.row} style={{ height: RUN_ROW_HEIGHT }} aria-current={isCurrent}>
      <Lamp tone={toneOfRun({ ...run, status })} label={state} />
      <span className={classes.text}>
        <span>{titleOf(run)}</span>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </span>
      <span className={classes.figures}>
        <span>{formatMoney(usd)}</span>
        <small>
          <RelativeTime at={run.createdAt} />
        </small>
      </span>
    </Link>
  );
}
