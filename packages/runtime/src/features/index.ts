// The features that every gateway has. Their tools are offered in this order.
import type { Services } from "../services.ts";
import { approvalsFeature } from "./approvals.ts";
import { codeFeature } from "./code.ts";
import { budgetsFeature } from "./budgets.ts";
import { contextFeature } from "./context/index.ts";
import { delegationFeature } from "./delegation.ts";
import { controlFeature } from "./control.ts";
import type { Feature } from "./feature.ts";
import { filesFeature } from "./files.ts";
import { harnessFeature } from "./harness/index.ts";
import { mcpFeature } from "./mcp.ts";
import { memoryFeature } from "./memory/index.ts";
import { recallFeature } from "./recall.ts";
import { retentionFeature } from "./retention.ts";
import { sessionsFeature } from "./sessions.ts";
import { shellFeature } from "./shell/index.ts";
import { skillsFeature } from "./skills.ts";
import { webFeature } from "./web.ts";
import { worktreesFeature } from "./worktrees.ts";

export function builtInFeatures(services: Services): Feature[] {
  const memory = memoryFeature(services);
  return [
    memory.watching(filesFeature),
    memory,
    shellFeature(services),
    codeFeature(services),
    webFeature,
    sessionsFeature,
    delegationFeature(services),
    contextFeature,
    approvalsFeature(services),
    controlFeature(services),
    budgetsFeature(services),
    recallFeature(services),
    skillsFeature(services),
    mcpFeature(services),
    harnessFeature(services),
    worktreesFeature(services),
    retentionFeature(services),
  ];
}
