// How a feature plugs in. The runtime calls these, and names no feature.
import type { LoopOutcome } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import type { Inbound, StatusNotice } from "@switchyard/protocol";
import type { EventListener, JobHandler, Run, Tables } from "@switchyard/store";
import type { ChatCommand } from "../commands/command.ts";
import type { Speaker } from "../inbox/speaker.ts";
import type { ButtonAction } from "../outbox/buttons.ts";
import type { Journal } from "../runs/journal.ts";
import type { RunHost } from "../runs/run-host.ts";
import type { RunSetting } from "../runs/setting.ts";
import type { Failure } from "../runs/watch.ts";
import type { RunTool, Who } from "../tools/context.ts";

export type Driver = (journal: Journal, setting: RunSetting, host: RunHost) => Promise<LoopOutcome>;

export interface Feature {
  /** What the agent has before any policy. The order is part of the cached prompt, so it must not vary. */
  tools?(agent: AgentConfig): readonly RunTool[] | Promise<readonly RunTool[]>;
  /** For a feature whose `tools` starts something: those that it can name without doing so. */
  knownTools?(agent: AgentConfig): readonly RunTool[];
  /** A tool that is called although `tools` did not give it, since its source was still starting. Never rejects. */
  lateTool?(agent: AgentConfig, name: string): Promise<RunTool | undefined>;
  /** A part of the system prompt, which must be the same from turn to turn. `tools` names those on offer. */
  promptSection?(who: Who, tools: readonly string[]): string | undefined;
  /** Told of each workspace file that a run is shown. The text is whole, and empty for a file that is missing. */
  onPromptFile?(run: Run, agent: AgentConfig, path: string, text: string): void;
  /** Called before a run's first step. It can make the run wait, and is then called again, or make it fail. */
  prepareRun?(journal: Journal, setting: RunSetting, host: RunHost): Promise<LoopOutcome | undefined>;
  /** What does the run's work, if not the agent's own loop. */
  driverOf?(who: Who): Driver | undefined;
  /** Called with a background run's last answer, before it ends. It can refuse that answer. */
  finishRun?(journal: Journal, setting: RunSetting, text: string): Promise<Failure | undefined>;
  /** By the kind of job. */
  jobs?: Record<string, JobHandler>;
  /** The worker slots of each pool that its jobs use. */
  pools?: Record<string, number>;
  commands?: readonly ChatCommand[];
  /** The command that a person's own, fresh message stands for, in place of the turn that it would begin. */
  commandIn?(
    message: Inbound,
    speaker: Speaker,
    tables: Tables,
  ): ChatCommand | undefined | Promise<ChatCommand | undefined>;
  /** Why a bot's message gets no answer, although `allowBots` admits it. */
  objectionToBot?(message: Inbound, tables: Tables): Promise<string | undefined>;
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
