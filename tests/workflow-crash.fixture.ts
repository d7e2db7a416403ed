// Runs a workflow on a gateway that gets kill -9 at each of its step boundaries.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { MethodInput, WorkflowDetail } from "@switchyard/protocol";
import { eventually, type Yard } from "@switchyard/testkit";

const PRELOAD = fileURLToPath(new URL("workflow-crash.preload.cjs", import.meta.url));
const MAX_KILLS = 200;

/** The workflow has taken in a step's result and queued what follows, which has not begun. */
export const TAKEN_IN = "workflow.changed";
/** A step's run has ended, and the workflow has not seen that yet. */
export const ENDED = "run.ended";

export interface KillOptions {
  /** By default `TAKEN_IN`. */
  after?: string[];
  /** Called again and again while the gateway is up, to play the people. By default it approves every request. */
  attend?: (flow: WorkflowDetail) => unknown;
}

export async function approveAll(yard: Yard) {
  for (const { id } of await yard.call("approvals.list", {})) await yard.call("approvals.approve", { id });
}

/**
 * Takes a yard that was made with `start: false`. The gateway is left running, and would die at a further boundary.
 * Steps that run side by side are cut off by each other's boundaries, as they would be by a real crash.
 */
export async function runWithKills(yard: Yard, start: MethodInput<"workflows.run">, options: KillOptions = {}) {
  const { after = [TAKEN_IN], attend = () => approveAll(yard) } = options;
  const log = join(yard.home, "kills.log");
  const kills = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").length - 1 : 0);
  Object.assign(yard.env, {
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    KILL_AFTER_EVENTS: after.join(),
    KILL_LOG: log,
  });

  let isStarted = false;
  async function untilEnded() {
    await yard.start();
    if (!isStarted) {
      isStarted = true;
      await yard.call("workflows.run", start);
    }
    // The answer to the start may have gone down with the gateway.
    const { id } = (await yard.call("workflows.list", {})).find(({ parentId }) => parentId === null)!;
    return eventually("the workflow to end", async () => {
      const flow = await yard.call("workflows.get", { id });
      if (flow.endedAt !== null) return flow;
      await attend(flow);
      return undefined;
    });
  }

  while (kills() < MAX_KILLS) {
    const before = kills();
    const flow = await untilEnded().catch((error: unknown) => {
      if (kills() === before) throw error;
    });
    if (flow) return { flow, kills: kills() };
    await yard.crash();
  }
  throw new Error(`The workflow had not ended after ${MAX_KILLS} kills`);
}

/** By the key of each unit that did any: how often its work was begun. */
export const workCounts = ({ units }: WorkflowDetail) =>
  Object.fromEntries(
    units
      .map(({ key, attempts }) => [key, attempts.filter(({ stage }) => stage === "work").length] as const)
      .filter(([, count]) => count > 0),
  );
