import type { AgentConfig, Config, Fault, Path } from "@switchyard/config";
import type { Workflow } from "@switchyard/protocol";
import type { SchemaChecker } from "@switchyard/runtime";
import type { Evaluator } from "../expressions.ts";

/** A workflow that may be started, with those that it calls at any depth. */
export interface Checked {
  definition: Workflow;
  called: Record<string, Workflow>;
}

export type Complaint = Omit<Fault, "path">;

/** All that a workflow is checked against. */
export interface Surroundings {
  config: Config;
  /** Whoever starts it. */
  agent: AgentConfig;
  evaluator: Evaluator;
  checkSchema: SchemaChecker;
  /** `agent` is the caller's. Absent: no workflow may be called. */
  callee?: (name: string, agent: AgentConfig) => Checked | Complaint;
}

/** Its paths lead from the place that is being checked. */
export type Report = (path: Path, message: string, remedy: string) => void;

export function within(report: Report, ...place: Path): Report {
  return (path, message, remedy) => report([...place, ...path], message, remedy);
}
