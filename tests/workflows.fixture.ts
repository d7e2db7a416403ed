// Workflows that are written in a test, and what became of them.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { WorkflowDetail } from "@switchyard/protocol";
import { eventually, type Yard } from "@switchyard/testkit";
import { openRequest } from "./people.fixture.ts";

export const sh = (command: string) => ({ tool: "exec", args: { command } });

/** A command that leaves a word in the log of effects. */
export const mark = (word: string) => sh(`echo ${word} >> effects.log`);

export const undoable = (id: string, ...needs: string[]) => ({ id, needs, ...mark(id), undo: mark(`un${id}`) });

export const unitOf = ({ units }: WorkflowDetail, key: string) => units.find((unit) => unit.key === key)!;

export function workflowsOn(yard: Yard) {
  const log = join(yard.workspace(), "effects.log");
  let effectsSeen = 0;
  const until = (id: string, what: string, holds: (flow: WorkflowDetail) => unknown) =>
    eventually(what, async () => {
      const flow = await yard.call("workflows.get", { id });
      return holds(flow) ? flow : undefined;
    });
  const ended = (id: string) => until(id, "the workflow to end", ({ endedAt }) => endedAt);
  const start = async (steps: object[], rest = {}) =>
    (await yard.call("workflows.run", { text: JSON.stringify({ name: "trial", steps, ...rest }) })).id;
  return {
    start,
    until,
    ended,
    run: async (steps: object[], rest = {}) => ended(await start(steps, rest)),
    reached: (id: string, key: string) => until(id, `${key} to run`, (flow) => unitOf(flow, key)?.status === "running"),
    request: () => openRequest(yard),
    /** Those since the last call. */
    effects() {
      const words = (existsSync(log) ? readFileSync(log, "utf8") : "").split("\n").slice(effectsSeen, -1);
      effectsSeen += words.length;
      return words.join(" ");
    },
  };
}
