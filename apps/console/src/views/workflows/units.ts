// What a workflow's units come to, in words and lamps.
import type { Stage, WorkflowDetail } from "@switchyard/protocol";
import { formatMoney, formatTokens, type Tone } from "../../ui/index.ts";

export type FlowStep = WorkflowDetail["steps"][number];
export type Unit = WorkflowDetail["units"][number];
export type Attempt = Unit["attempts"][number];

export interface State {
  words: string;
  tone: Tone;
}

export const STAGE_NAMES: Record<Stage, string> = {
  routing: "Choosing an agent",
  work: "Work",
  verify: "Check",
  critic: "Critic",
  person: "A person's decision",
};

const STATES: Record<Unit["status"], State> = {
  pending: { words: "Pending", tone: "idle" },
  running: { words: "Running", tone: "busy" },
  succeeded: { words: "Succeeded", tone: "good" },
  failed: { words: "Failed", tone: "bad" },
  skipped: { words: "Skipped", tone: "idle" },
  undone: { words: "Undone", tone: "idle" },
};

export function unitsOf(flow: WorkflowDetail, stepId: string): Unit[] {
  return flow.units.filter((unit) => unit.stepId === stepId);
}

export function stateOfUnit(flow: WorkflowDetail, { status, attempts }: Unit): State {
  // A cancel ends the runs and leaves the units as they were.
  if (flow.endedAt !== null && status === "running") return { words: "Stopped", tone: "idle" };
  if (flow.endedAt !== null && status === "pending") return { words: "Not run", tone: "idle" };
  const waitsFor = status === "running" ? attempts.at(-1)?.waitsFor : undefined;
  if (waitsFor === "person") return { words: "Needs a person", tone: "warn" };
  if (waitsFor === "event") return { words: "Waiting", tone: "warn" };
  if (waitsFor === "resume") return { words: "Paused", tone: "warn" };
  return STATES[status];
}

/** The step's own state, unless its undo or one of its items has more to say. */
export function stateOfStep(flow: WorkflowDetail, stepId: string): State {
  const units = unitsOf(flow, stepId);
  const states = units.map((unit) => stateOfUnit(flow, unit));
  const waiting = states.find(({ tone }) => tone === "warn");
  if (waiting) return waiting;
  const undos = units.filter(({ isUndo }) => isUndo).map((unit) => stateOfUnit(flow, unit));
  if (undos.some(({ tone }) => tone === "bad")) return { words: "Undo failed", tone: "bad" };
  if (undos.some(({ tone }) => tone === "busy")) return { words: "Undoing", tone: "busy" };
  return states[0] ?? STATES.pending;
}

export function costOf(units: Unit[]): { tokens: number; usd: number } {
  return units
    .flatMap(({ attempts }) => attempts)
    .reduce((sum, { tokens, usd }) => ({ tokens: sum.tokens + tokens, usd: sum.usd + usd }), { tokens: 0, usd: 0 });
}

export function formatCost({ tokens, usd }: { tokens: number; usd: number }): string {
  return `${formatTokens(tokens)} · ${formatMoney(usd)}`;
}

/** The name of the event that the unit waits for now. */
export function awaitedEvent({ status, waitsForEvent, attempts }: Unit): string | undefined {
  return status === "running" && attempts.at(-1)?.waitsFor === "event" ? waitsForEvent : undefined;
}
