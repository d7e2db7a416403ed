// How a feature plugs in. The runtime calls these, and names no feature.
import type { AgentConfig } from "@switchyard/config";
import type { StatusNotice, WaitReason } from "@switchyard/protocol";
import type { EventListener, JobHandler } from "@switchyard/store";
import type { ChatCommand } from "../commands/command.ts";
import type { ButtonAction } from "../outbox/buttons.ts";
import type { Journal } from "../runs/journal.ts";
import type { RunSetting } from "../runs/setting.ts";
import type { RunTool, Who } from "../tools/context.ts";

export interface Feature {
  /** What the agent has before any policy. The order is part of the cached prompt, so it must not vary. */
  tools?(agent: AgentConfig): readonly RunTool[] | Promise<readonly RunTool[]>;
  /** For a feature whose `tools` starts something: those that it can name without doing so. */
  knownTools?(agent: AgentConfig): readonly RunTool[];
  /** A part of the system prompt, which must be the same from turn to turn. `tools` names those on offer. */
  promptSection?(who: Who, tools: readonly string[]): string | undefined;
  /** Called before a run's first step, and again after any wait that it asks for. */
  prepareRun?(journal: Journal, setting: RunSetting): Promise<WaitReason | undefined>;
  /** By the kind of job. */
  jobs?: Record<string, JobHandler>;
  /** The worker slots of each pool that its jobs use. */
  pools?: Record<string, number>;
  commands?: readonly ChatCommand[];
  /** By the name of the action. */
  buttons?: Record<string, ButtonAction>;
  onEvent?: EventListener;
  /** For `status`. */
  notices?(): StatusNotice[] | Promise<StatusNotice[]>;
  /** Called at the start, and whenever the configuration has changed. */
  applyConfig?(): void;
  /** Called once no run is at work any more. */
  stop?(): void | Promise<void>;
}
