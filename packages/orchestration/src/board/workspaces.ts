// Where a card's worker works. It is always inside its agent's own workspace.
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { type Audience, type CardWorkspace, RequestError } from "@switchyard/protocol";
import { plainPath } from "@switchyard/runtime";
import type { Card, RunTerms } from "@switchyard/store";
import { BRANCH_FOLDER, privateFolder, requireUsableFolder } from "@switchyard/tools";
import type { Desk } from "./desk.ts";

export const TIDY_JOB = "card-tidy";

/** A tenant is an audience, so it has memory and folders that no other can read. Only owners share their tenants. */
export function audienceOf({ tenant, origin: { audience } }: Pick<Card, "tenant" | "origin">): Audience {
  if (tenant === null) return audience;
  const id = audience.isOwner ? `tenant.${tenant}` : `${audience.kind}.${audience.id}.tenant.${tenant}`;
  return { kind: "group", id, isOwner: false };
}

/** With its path relative to the workspace. It is checked again before each attempt. */
export function checkedWorkspace(
  { kind, path = "" }: CardWorkspace,
  agent: AgentConfig | undefined,
  audience: Audience,
): CardWorkspace {
  if (kind === "scratch") {
    if (path) throw new RequestError("bad_request", "A scratch workspace has no path. Use the kind dir or worktree.");
    return { kind };
  }
  if (!agent && path.startsWith("/")) {
    throw new RequestError("bad_request", "Give the card an assignee, or a path relative to the workspace.");
  }
  try {
    const plain = plainPath(path, agent?.workspace ?? "");
    if (agent) requireUsableFolder({ workspace: agent.workspace, audience }, plain);
    return { kind, path: plain };
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    throw new RequestError("bad_request", `The card cannot work in that folder. ${error.message}`);
  }
}

export function placeOf(card: Card): Pick<RunTerms, "folder" | "worktreeOf"> {
  const { kind, path = "" } = card.workspace;
  if (kind === "scratch") return { folder: scratchOf(card) };
  if (kind === "dir") return { folder: path || undefined };
  return { folder: `${privateFolder(audienceOf(card))}worktrees/${worktreeName(card)}`, worktreeOf: path };
}

export function scratchOf(card: Card): string {
  return `${privateFolder(audienceOf(card))}cards/${card.id}`;
}

export function branchOf(card: Card): string {
  return `${BRANCH_FOLDER}/${worktreeName(card)}`;
}

/** A repository can outlive the store, whose numbers then begin again. */
function worktreeName({ id, createdAt }: Card): string {
  return `card-${id}-${createdAt.toString(36)}`;
}

/** Call when a card is done or archived. */
export async function queueTidying({ tx }: Desk, { id, workspace }: Card): Promise<void> {
  if (workspace.kind === "dir") return;
  await tx.jobs.enqueue({ kind: TIDY_JOB, subject: String(id), lane: `${TIDY_JOB}:${id}`, pool: TIDY_JOB });
}
