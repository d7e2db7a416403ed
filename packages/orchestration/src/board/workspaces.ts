// Where a card's worker works. It is always inside its agent's own workspace.
import type { AgentConfig } from "@switchyard/config";
import { type Audience, type CardWorkspace, errorMessage, RequestError } from "@switchyard/protocol";
import { plainPath } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import { privateFolder } from "@switchyard/tools";

/** With its path relative to the workspace. */
export function checkedWorkspace({ kind, path }: CardWorkspace, agent: AgentConfig | undefined): CardWorkspace {
  if (kind === "scratch") return { kind };
  try {
    return { kind, path: plainPath(path ?? "", agent?.workspace ?? "/nowhere") };
  } catch (error) {
    throw new RequestError(
      "bad_request",
      `A card's folder must be inside its assignee's workspace. ${errorMessage(error)}`,
    );
  }
}

/** Nothing for the workspace itself. */
export function folderOf({ id, workspace }: Card, audience: Audience): string | undefined {
  return workspace.kind === "dir" ? workspace.path || undefined : `${privateFolder(audience)}cards/${id}`;
}
