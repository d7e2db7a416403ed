// A card's folder on disk, before its worker's first step and after its end. Both can be cut off and repeated.
import { type LoopOutcome, ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { type Services, Worktrees } from "@switchyard/runtime";
import type { Card, JobHandler, Run, Tables } from "@switchyard/store";
import { makeFolder, placeInput, removeFolder } from "@switchyard/tools";
import { inputPath } from "./brief.ts";
import { cardNamed, GATEWAY, openDesk, record } from "./desk.ts";
import { cardOf } from "./holder.ts";
import { audienceOf, scratchOf } from "./workspaces.ts";

const MAX_ATTEMPTS = 200;

/** A worktree is there already. Gives an outcome when the run cannot begin. */
export async function furnish(tables: Tables, run: Run, { workspace }: AgentConfig): Promise<LoopOutcome | undefined> {
  const { folder } = run.terms;
  const scope = { workspace, audience: run.origin.audience };
  const card = await cardOf(tables, run);
  try {
    if (folder) makeFolder(scope, folder);
    for (const { id, completedAt } of card ? await tables.cards.parentsOf([card.id]) : []) {
      for (const { name } of completedAt === null ? [] : await tables.cardRecords.artifacts(id)) {
        const file = await tables.cardRecords.artifact(id, name);
        if (file) placeInput({ ...scope, limits: { folder } }, inputPath(id, name), file.bytes);
      }
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    return { kind: "failed", failure: "permanent", reason: `its folder could not be prepared. ${error.message}` };
  }
}

/** Deletes a scratch folder, and commits what was left in a worktree. */
export function tidying(services: Services): JobHandler {
  const { store, config } = services;
  const worktrees = new Worktrees(services);

  async function tidy(card: Card, run: Run, signal: AbortSignal): Promise<void> {
    const agent = config().agents.get(run.agentId);
    if (!agent) return;
    if (card.workspace.kind === "scratch") {
      await removeFolder({ workspace: agent.workspace, audience: audienceOf(card) }, scratchOf(card));
    } else if (run.artifacts.branch) {
      await worktrees.commit(run, agent, signal);
    }
  }

  return {
    async run({ job, signal }) {
      const card = await cardNamed(store.read, Number(job.subject));
      // A card that changed hands has a folder in each agent's workspace.
      const latest = new Map<string, string>();
      for (const { purpose, worker, runId } of await store.read.cardRecords.attempts(card.id, MAX_ATTEMPTS)) {
        if (purpose === "work" && runId) latest.set(worker, runId);
      }
      for (const runId of latest.values()) await tidy(card, await store.read.runs.get(runId), signal);
    },
    async abandon(tx, job, reason) {
      const desk = openDesk(services, tx, GATEWAY);
      await record(desk, await cardNamed(tx, Number(job.subject)), "comment", `Its folder was not tidied: ${reason}.`);
    },
  };
}
