// Finds the workflows that an event is for.
import { MAX_NESTING, nestsTooDeep, RequestError } from "@switchyard/protocol";
import type { Run, Transaction } from "@switchyard/store";
import { signal } from "./engine/control.ts";
import { type Engine, isOver, Pass } from "./engine/pass.ts";
import { ExpressionError, render } from "./expressions.ts";

const MAX_PAYLOAD_CHARS = 200_000;

export interface Signal {
  event: string;
  payload: unknown;
}

/** The live workflows that have a wait for the event, now or further on. */
export async function waitingFor(engine: Engine, tx: Transaction, event: string): Promise<Pass[]> {
  return (await openAll(engine, tx, await tx.runs.live())).filter((pass) => eventsOf(pass).includes(event));
}

/** Gives the ids of those that got it. */
export async function signalAll(engine: Engine, tx: Transaction, given: Signal): Promise<string[]> {
  return deliver(await waitingFor(engine, tx, given.event), given);
}

/** To one workflow, or to those that it has called. An event that none of them could take is refused. */
export async function signalOne(engine: Engine, tx: Transaction, run: Run, given: Signal): Promise<string[]> {
  if (run.endedAt !== null)
    throw new RequestError("conflict", `The workflow ${run.id} has already ended (${run.status}).`);
  const family = [run];
  for (const other of await tx.runs.tree(run.rootId)) {
    if (other.endedAt === null && other.id !== run.id && family.some(({ id }) => id === other.parentId))
      family.push(other);
  }
  const passes = await openAll(engine, tx, family);
  const waiting = passes.filter((pass) => eventsOf(pass).includes(given.event));
  const unsure = passes.filter((pass) => eventsOf(pass).includes(undefined));
  if (waiting.length + unsure.length > 0) return deliver(waiting.length > 0 ? waiting : unsure, given);
  const known = [...new Set(passes.flatMap(eventsOf))].join(", ") || "none";
  throw new RequestError("not_found", `No step of ${run.id} waits for "${given.event}". Its events are: ${known}.`);
}

async function deliver(passes: Pass[], { event, payload = null }: Signal): Promise<string[]> {
  if (nestsTooDeep(payload))
    throw new RequestError("bad_request", `The event's payload nests over ${MAX_NESTING} levels deep. Flatten it.`);
  if (JSON.stringify(payload).length > MAX_PAYLOAD_CHARS)
    throw new RequestError("bad_request", `The event's payload has over ${MAX_PAYLOAD_CHARS} characters. Send less.`);
  for (const pass of passes) await signal(pass, event, payload);
  return passes.map(({ run }) => run.id);
}

async function openAll(engine: Engine, tx: Transaction, runs: Run[]): Promise<Pass[]> {
  const passes: (Pass | undefined)[] = [];
  for (const { id, kind } of runs) if (kind === "workflow") passes.push(await Pass.open(engine, tx, id));
  return passes.filter((pass) => pass !== undefined);
}

/** What its unfinished steps wait for. Undefined stands for a name that depends on what is yet to come. */
function eventsOf(pass: Pass): (string | undefined)[] {
  return pass.flow.definition.steps.flatMap((step) => {
    const event = step.wait?.event;
    const whole = pass.units.get(step.id);
    if (event === undefined || (whole && isOver(whole))) return [];
    const units = whole?.itemCount === undefined ? [pass.unit(step.id)] : pass.itemsOf(whole);
    return units
      .filter((unit) => !isOver(unit))
      .map((unit) => {
        if (unit.status === "running" && unit.waitsForEvent !== undefined) return unit.waitsForEvent;
        const isSettled = step.needs.every((id) => isOver(pass.unit(id))) && !step.forEach;
        try {
          const scope = isSettled ? pass.scopeOf(step, unit) : pass.scopeOver([]);
          return render(pass.engine.evaluator, event, scope);
        } catch (error) {
          if (error instanceof ExpressionError) return undefined;
          throw error;
        }
      });
  });
}
