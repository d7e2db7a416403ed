// One look at a workflow, inside one transaction. Nothing else ever writes a workflow's state.
import { isDeepStrictEqual } from "node:util";
import type { Config } from "@switchyard/config";
import { clip, type FailureClass, type Step } from "@switchyard/protocol";
import { loadSchemaChecker, type SchemaChecker, type Services } from "@switchyard/runtime";
import type { Run, StoredWorkflow, Transaction, Unit } from "@switchyard/store";
import { type Evaluator, ExpressionError, loadEvaluator, type Scope } from "../expressions.ts";
import { StepGraph } from "../graph.ts";
import type { Policies } from "../policies/index.ts";

const KEPT_VERSIONS = 10;
const MAX_REASON_CHARS = 4000;

/** What cannot be loaded inside a transaction. */
export interface Engine {
  services: Services;
  policies: Policies;
  evaluator: Evaluator;
  checkSchema: SchemaChecker;
}

export async function loadEngine(services: Services, policies: Policies): Promise<Engine> {
  return { services, policies, evaluator: await loadEvaluator(), checkSchema: await loadSchemaChecker() };
}

export function isOver({ status }: Unit): boolean {
  return status !== "pending" && status !== "running";
}

export function freshUnit(key: string, stepId: string): Unit {
  const counts = { version: 0, retries: 0, returns: 0, asks: 0, round: 0 };
  return { key, stepId, status: "pending", versions: [], builtOn: {}, attempts: [], ...counts };
}

function shown({ status, output, artifacts = {}, error, item }: Unit): Scope {
  return { status, output, artifacts, error, item };
}

/** The same unit before its work, with its history. `round` is part of its idempotency key. */
export function renewed(unit: Unit, round: number): Unit {
  const { key, stepId, index, version, versions, attempts, asks, artifacts, effect } = unit;
  return { ...freshUnit(key, stepId), index, version, versions, attempts, asks, artifacts, effect, round };
}

/** Units are changed in place, and `save` stores those that differ. */
export class Pass {
  readonly tx: Transaction;
  readonly engine: Engine;
  readonly config: Config;
  readonly now: number;
  readonly run: Run;
  readonly flow: StoredWorkflow;
  readonly graph: StepGraph;
  readonly units: Map<string, Unit>;
  readonly #stored: Map<string, string>;

  /** Nothing when the run is no workflow. It holds the run's row. */
  static async open(engine: Engine, tx: Transaction, runId: string): Promise<Pass | undefined> {
    const flow = await tx.workflows.find(runId);
    return flow && new Pass(engine, tx, await tx.runs.lock(runId), flow, await tx.workflows.units(runId));
  }

  private constructor(engine: Engine, tx: Transaction, run: Run, flow: StoredWorkflow, units: Unit[]) {
    this.tx = tx;
    this.engine = engine;
    this.config = engine.services.config();
    this.now = engine.services.store.now();
    this.run = run;
    this.flow = flow;
    this.graph = new StepGraph(flow.definition.steps);
    this.units = new Map(units.map((unit) => [unit.key, unit]));
    this.#stored = new Map(units.map((unit) => [unit.key, JSON.stringify(unit)]));
  }

  unit(stepId: string, key = stepId): Unit {
    const unit = this.units.get(key) ?? freshUnit(key, stepId);
    this.units.set(key, unit);
    return unit;
  }

  itemsOf({ stepId, itemCount = 0 }: Unit): Unit[] {
    return Array.from({ length: itemCount }, (_none, index) => this.unit(stepId, `${stepId}[${index}]`));
  }

  /** The present version of each step that this one is built on. */
  versionsBelow(step: Step): Record<string, number> {
    return Object.fromEntries(this.graph.ancestorsOf(step.id).map((id) => [id, this.unit(id).version]));
  }

  idempotencyKeyOf({ key, round }: Unit): string {
    return `${this.flow.state.keyPrefix}:${key}:${round}`;
  }

  /** What a unit's expressions see. Only the steps that it needs, so that none can read a result that is yet to come. */
  scopeOf(step: Step, unit: Unit): Scope {
    const own = {
      step: { id: step.id, key: this.idempotencyKeyOf(unit) },
      item: unit.item,
      index: unit.index,
      ...unit.candidate,
    };
    const after = this.awaitedBy(step, unit).map(shown);
    return { ...this.scopeOver(this.graph.ancestorsOf(step.id)), ...own, after };
  }

  /** The items that this one comes after. Only earlier ones can be named, so none can wait in a circle. */
  awaitedBy(step: Step, { item, index }: Unit): Unit[] {
    if (step.after === undefined || index === undefined) return [];
    const scope = { ...this.scopeOver(this.graph.ancestorsOf(step.id)), item, index };
    const named = this.engine.evaluator.evaluate(step.after, scope);
    if (!Array.isArray(named)) throw new ExpressionError(`after "${step.after}" gave no list`);
    const earlier = this.itemsOf(this.unit(step.id)).slice(0, index);
    return named.map((wanted) => {
      const found = earlier.find((other) => isDeepStrictEqual(other.item, wanted));
      if (found) return found;
      throw new ExpressionError(`after "${step.after}" gave something that is no earlier item of the list`);
    });
  }

  scopeOver(stepIds: readonly string[]): Scope {
    const steps = stepIds.map((id) => [id, { ...shown(this.unit(id)), items: this.itemsOf(this.unit(id)).map(shown) }]);
    return { inputs: this.flow.inputs, run: { id: this.run.id }, steps: Object.fromEntries(steps) };
  }

  succeed(unit: Unit, output: unknown, by: string, artifacts?: Record<string, string>): void {
    const last = unit.versions.at(-1);
    const isSameOutput = last?.version === unit.version && isDeepStrictEqual(last.output, output);
    if (!isSameOutput || !isDeepStrictEqual(unit.artifacts ?? {}, artifacts ?? {})) {
      unit.version += 1;
      unit.versions = [...unit.versions, { version: unit.version, output, by, at: this.now }].slice(-KEPT_VERSIONS);
    }
    this.#close(unit, { status: "succeeded", output, artifacts, error: undefined, failure: undefined });
  }

  /** A failed unit has no output, so nothing of it can flow on. */
  fail(unit: Unit, failure: FailureClass, error: string): void {
    const reason = clip(this.engine.services.redact(error), MAX_REASON_CHARS);
    this.#close(unit, { status: "failed", output: null, version: unit.version + 1, error: reason, failure });
  }

  skip(unit: Unit): void {
    this.#close(unit, { status: "skipped", output: null, version: unit.version + 1 });
  }

  /** False when no unit has changed since the last time. */
  async save(): Promise<boolean> {
    const { tx, run } = this;
    const changed = [...this.units.values()].filter((unit) => JSON.stringify(unit) !== this.#stored.get(unit.key));
    for (const unit of changed) {
      await tx.workflows.saveUnit(run.id, unit);
      this.#stored.set(unit.key, JSON.stringify(unit));
    }
    await tx.workflows.saveState(run.id, this.flow.state);
    if (changed.length === 0) return false;
    await tx.events.append({
      event: "workflow.changed",
      payload: { runId: run.id, rootId: run.rootId, sessionKey: run.sessionKey },
    });
    return true;
  }

  #close(unit: Unit, ending: Partial<Unit>): void {
    this.flow.state.finished += 1;
    const idle = { stage: undefined, runId: undefined, candidate: undefined, feedback: undefined };
    Object.assign(unit, idle, { artifacts: undefined }, ending, { finishedAs: this.flow.state.finished });
  }
}
