// The structured parts of a run's row.
import type {
  Address,
  Audience,
  Budget,
  BudgetKind,
  RetryPolicy,
  RouteInput,
  Sender,
  ThinkLevel,
  ToolRules,
} from "@switchyard/protocol";

/** Who began a tree of runs, and where. Every run of the tree carries it. */
export interface Origin {
  address: Address;
  sender: Sender;
  audience: Audience;
  /** The conversation in which the tree began. */
  sessionKey: string;
  /** As the message had them, so that access can be checked again. */
  places: string[][];
  isThread?: boolean;
  /** Of a group, so that the agents of other accounts there can be found. It has no sender's roles. */
  route?: RouteInput;
  /** What the operator wrote for this group or topic. */
  instructions?: string;
  /** What the tree is work for, if no message began it. */
  source?: { kind: "card" | "schedule" | "hook" | "workflow" | "team" | "round"; id: string };
}

/** What a run was given beyond its agent's own settings. */
export interface RunTerms {
  /** Background work in a chat's own session, whose messages queue behind it. */
  isInChat?: boolean;
  /** The call of its parent that waits for its outcome. Otherwise the outcome is reported as a message. */
  awaitedBy?: string;
  /** Further levels of tool policy. */
  toolRules?: ToolRules[];
  /** Makes a run of the kind `context` summarise, where it would only report. */
  compact?: { focus: string };
  /** It may not have children, ask a person or write memory, whatever its depth. */
  isLeaf?: boolean;
  /** For the root of a tree: how many children there may be in all, at any depth. */
  maxChildren?: number;
  /** It is a turn of a round's lead. */
  isLead?: boolean;
  /** It is a turn of a member of a round that is a forecast. */
  isForecaster?: boolean;
  /** For its system prompt. */
  instructions?: string;
  /** The `ref` of one of its agent's listed models. */
  model?: string;
  think?: ThinkLevel;
  /** The only paths that it may change, and those that it may not, relative to its working folder. */
  ownedPaths?: string[];
  forbiddenPaths?: string[];
  /** Its commands get no network, whatever the sandbox allows others. */
  isOffline?: boolean;
  /** Its working folder, within the workspace. It sees no file outside that. Absent: the workspace. */
  folder?: string;
  /** The repository, within the workspace, of which `folder` is this run's own git worktree. */
  worktreeOf?: string;
  /** The commit that its worktree starts at, if not `HEAD`. */
  worktreeBase?: string;
  /** The outside program that does the work. */
  harness?: string;
  /** A JSON Schema that its answer must meet. */
  outputSchema?: Record<string, unknown>;
  retryPolicy?: RetryPolicy;
  /** The one tool call that is all of its work. */
  call?: { name: string; args: Record<string, unknown> };
  /** The only agents that a workflow may give its steps to. Absent: any. */
  agents?: string[];
  /** What a child was asked, so that it can be asked again. */
  task?: { brief: string; index: number; role?: string; isFallback?: boolean };
}

/** A budget that a run draws on. Runs that share a `scope` share what is spent. */
export interface Allowance {
  kind: BudgetKind;
  scope: string;
  limit: Budget;
}

/** What people and the supervisor have done to a live run. */
export interface RunControl {
  isPaused?: boolean;
  /** Where the person is who took it over. Its answers go there, and it ends only when they hand it back. */
  takenBy?: Address;
  /** When it was restarted. */
  restarts?: number[];
  /** Its working time at the last restart, from which its time limit counts. */
  restartedAtMs?: number;
  /** How often it was resumed with calls whose outcome was unknown. */
  cutOffs?: number;
}
