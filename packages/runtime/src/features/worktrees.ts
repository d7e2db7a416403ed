// A child with `isolation: worktree` gets a checkout before its first step, and leaves only a branch behind.
import { ToolError } from "@switchyard/agent";
import type { AgentConfig } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import type { Job, JobHandler, Lease, Run, Transaction } from "@switchyard/store";
import {
  openWorktree,
  removeWorktree,
  saveWorktree,
  type WorktreeChanges,
  type WorktreeSpec,
  workingFolder,
} from "@switchyard/tools";
import { tellChat } from "../outbox/post.ts";
import type { Failure } from "../runs/watch.ts";
import type { Services } from "../services.ts";
import type { Feature } from "./feature.ts";
import { sandboxIfAny } from "./shell/rules.ts";

const CLOSE_JOB = "close-worktree";
const MAX_DIFFSTAT_CHARS = 2000;
const MAX_DIFF_CHARS = 12_000;
const UNFINISHED = "Unfinished work is committed to this branch as the task ends. With no changes, it is deleted.";
const PROMPT =
  "You work in a git worktree of your own, on your own branch. Paths are relative to it. Stay on this branch: " +
  "what you leave uncommitted is committed for you, and your diff is returned with your answer.";

export function worktreesFeature(services: Services): Feature {
  const worktrees = new Worktrees(services);
  return {
    promptSection: ({ run }) => (run.terms.worktreeOf === undefined ? undefined : PROMPT),
    async prepareRun({ run, lease }, { agent, signal }) {
      if (run.terms.worktreeOf === undefined) return undefined;
      const fault = await failureOf("its worktree could not be made", async () => {
        const branch = await worktrees.open(run, agent, signal);
        const artifacts: Run["artifacts"] = run.kind === "card" ? { branch } : { branch, diffstat: UNFINISHED };
        await lease.transaction((tx) => tx.runs.setArtifacts(run.id, artifacts));
      });
      return fault && { kind: "failed", ...fault };
    },
    async finishRun({ run, lease }, { agent, signal }) {
      if (run.terms.worktreeOf === undefined) return undefined;
      return failureOf("its work could not be committed", () => worktrees.save(lease, run, agent, signal));
    },
    async onEvent(tx, { event, payload }) {
      // Only a child can have a worktree, so a plain turn costs no query.
      if (event === "run.ended" && payload.runId !== payload.rootId) await closeIfUnused(tx, payload.runId);
    },
    jobs: { [CLOSE_JOB]: worktrees },
    pools: { [CLOSE_JOB]: 2 },
  };
}

export class Worktrees implements JobHandler {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  async open(run: Run, agent: AgentConfig, signal: AbortSignal): Promise<string> {
    return this.#inTurn(agent.id, await this.#specOf(run, agent, signal), openWorktree);
  }

  async commit(run: Run, agent: AgentConfig, signal: AbortSignal): Promise<WorktreeChanges | undefined> {
    const subject = run.endedAt === null || run.status === "succeeded" ? run.label : `Unfinished: ${run.label}`;
    return saveWorktree(await this.#specOf(run, agent, signal), this.#services.redact(subject));
  }

  async save(lease: Lease, run: Run, agent: AgentConfig, signal: AbortSignal): Promise<void> {
    const { redact } = this.#services;
    const changes = await this.commit(run, agent, signal);
    await lease.transaction(async (tx) => {
      // A job that is repeated after the checkout has gone finds nothing, and must keep what it recorded.
      if (!changes && run.endedAt !== null && run.artifacts.diff !== undefined) return;
      await tx.runs.setArtifacts(run.id, artifactsOf(changes, redact));
    });
  }

  async run(lease: Lease): Promise<void> {
    const { store, config } = this.#services;
    const run = await store.read.runs.get(lease.job.subject);
    const agent = config().agents.get(run.agentId);
    if (!agent) throw new Error(`The agent "${run.agentId}" is no longer in the configuration.`);
    try {
      await this.save(lease, run, agent, lease.signal);
      await this.#inTurn(agent.id, await this.#specOf(run, agent, lease.signal), removeWorktree);
    } catch (error) {
      // The run never got its worktree, and has said why.
      if (!(error instanceof ToolError) || run.steps > 0) throw error;
    }
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    const run = await tx.runs.get(job.subject);
    const text = `The worktree of "${run.label}" could not be closed: ${reason}. Its files are in ${run.terms.folder}.`;
    await tellChat(tx, run, "notice", text);
  }

  async #specOf({ terms, origin }: Run, agent: AgentConfig, signal: AbortSignal): Promise<WorktreeSpec> {
    const { audience } = origin;
    return {
      workspace: workingFolder({ workspace: agent.workspace, audience }, "."),
      audience,
      repository: terms.worktreeOf ?? "",
      folder: terms.folder ?? "",
      base: terms.worktreeBase,
      bubblewrap: await sandboxIfAny(agent, this.#services.probeSandbox),
      signal,
    };
  }

  #inTurn<Result>(agentId: string, spec: WorktreeSpec, work: (spec: WorktreeSpec) => Promise<Result>): Promise<Result> {
    return this.#services.lines.inTurn(`worktrees:${agentId}`, spec.signal, () => work(spec));
  }
}

/** The run's own children share its folder, and can outlive it. */
async function closeIfUnused(tx: Transaction, endedId: string): Promise<void> {
  const { rootId, terms } = await tx.runs.get(endedId);
  if (terms.folder === undefined) return;
  const users = (await tx.runs.tree(rootId)).filter((run) => run.terms.folder === terms.folder);
  const owner = users.findLast((run) => run.terms.worktreeOf !== undefined);
  // A card keeps its worktree, for its next attempt and for people.
  if (!owner || owner.kind === "card" || users.some((run) => run.endedAt === null)) return;
  await tx.jobs.enqueue({ kind: CLOSE_JOB, subject: owner.id, lane: `${CLOSE_JOB}:${owner.id}`, pool: CLOSE_JOB });
}

async function failureOf(what: string, work: () => Promise<void>): Promise<Failure | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    return { failure: "permanent", reason: `${what}. ${errorMessage(error)}` };
  }
}

/** Secrets are masked first, since one that is cut in two would not be recognised. */
function artifactsOf(changes: WorktreeChanges | undefined, redact: Services["redact"]): Run["artifacts"] {
  if (!changes) return { diffstat: "Nothing was changed, so no branch is kept." };
  const fit = (text: string, maxChars: number): string => {
    const masked = redact(text);
    if (masked.length <= maxChars) return masked;
    return `${masked.slice(0, maxChars).toWellFormed()}\n[Clipped. The rest is on the branch.]`;
  };
  const { branch, diffstat, diff } = changes;
  return { branch, diffstat: fit(diffstat, MAX_DIFFSTAT_CHARS), diff: fit(diff, MAX_DIFF_CHARS) };
}
