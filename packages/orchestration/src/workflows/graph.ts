// The order that a workflow's `needs` make. Pure, and for a workflow that has been checked for cycles.
import type { Step } from "@switchyard/protocol";

export class StepGraph {
  /** Each after all that it needs; otherwise by priority, then as written. */
  readonly order: Step[] = [];
  readonly #ancestors = new Map<string, Set<string>>();

  constructor(steps: readonly Step[]) {
    const waiting = steps.toSorted((a, b) => b.priority - a.priority);
    while (waiting.length > 0) {
      const index = waiting.findIndex(({ needs }) => needs.every((id) => this.#ancestors.has(id)));
      const [step] = index < 0 ? [] : waiting.splice(index, 1);
      if (!step) throw new Error("A workflow's steps need each other in a circle.");
      this.#ancestors.set(step.id, new Set(step.needs.flatMap((id) => [id, ...this.ancestorsOf(id)])));
      this.order.push(step);
    }
  }

  step(id: string): Step | undefined {
    return this.order.find((step) => step.id === id);
  }

  /** What it needs, directly or through others. */
  ancestorsOf(id: string): string[] {
    return [...(this.#ancestors.get(id) ?? [])];
  }

  descendantsOf(id: string): Step[] {
    return this.order.filter((step) => this.#ancestors.get(step.id)?.has(id));
  }
}
