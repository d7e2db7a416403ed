// The kinds of change that the audit trail can be narrowed to, by how their actions begin.
import type { MethodName, methods } from "@switchyard/protocol";

type Audited<Name extends MethodName> = (typeof methods)[Name]["access"] extends "change" ? Name : never;
type AreaOf<Name> = Name extends `${infer Area}.${string}` ? Area : never;
type AuditedArea = { [Name in MethodName]: AreaOf<Audited<Name>> }[MethodName];

/** The compiler asks for a label here when a new area of methods can change something. */
const AREAS: Record<AuditedArea, string> = {
  config: "Configuration",
  secrets: "Secrets",
  files: "Workspace files",
  pairing: "Pairing",
  people: "Erasing people",
  signin: "Signing in",
  chat: "Chat",
  runs: "Runs",
  approvals: "Approvals",
  board: "Board",
  cron: "Schedules",
  workflows: "Workflows",
  goals: "Goals",
  teams: "Teams",
  rounds: "Rounds",
  deliveries: "Deliveries",
  channels: "Channels",
  gateway: "Pauses",
  nodes: "Nodes",
  store: "Pruning",
};

export const KINDS = [
  ...Object.entries(AREAS).map(([area, label]) => ({ value: `${area}.`, label })),
  { value: "run.", label: "Delegated tasks" },
  { value: "/", label: "Chat commands" },
];
