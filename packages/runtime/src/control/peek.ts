// All that a person may want to know of one run. It only reads.
import { budgetSchema, clip, type Peek, type RunDetail, type ToolRules } from "@switchyard/protocol";
import type { Run, Tables } from "@switchyard/store";
import { accountsOf, limitOf, spentOf } from "../budgets/allowances.ts";
import { gatewayPausedBy } from "../runs/pausing.ts";
import { readable } from "../tools/sessions-read.ts";
import { shortId } from "./lookup.ts";
import { retriedAs } from "./retry.ts";

const MAX_TEXT_CHARS = 50_000;
const MAX_TOOL_CHARS = 500;

export interface StepRange {
  steps: number;
  after?: number;
  /** Secrets are masked before a text is cut, since one that is cut in two would not be recognised. */
  redact?: (text: string) => string;
}

export async function peekAt(tables: Tables, found: Run, range: StepRange): Promise<Peek> {
  const detail = await detailOf(tables, found.id);
  // It may have ended since it was found, and whoever sees the end looks no further for the result.
  const run = detail.endedAt === found.endedAt ? found : await tables.runs.get(found.id);
  return {
    run: { ...detail, result: run.result },
    waitingOn: run.status === "waiting" ? await waitingOn(tables, run) : [],
    contract: contractOf(run),
    budgets: await budgetsOf(tables, run),
    artifacts: run.artifacts,
    retriedAs: await retriedAs(tables, run.id),
    steps: await latestSteps(tables, run, range),
  };
}

export async function detailOf(tables: Tables, id: string): Promise<RunDetail> {
  const [detail] = await tables.runReports.list({ id, limit: 1 });
  if (!detail) throw new Error(`The run ${id} is missing from the store.`);
  return detail;
}

export async function latestSteps(tables: Tables, run: Run, range: StepRange): Promise<Peek["steps"]> {
  const { steps, after = 0, redact = (text) => text } = range;
  const newest = await tables.sessionReports.messages({ sessionKey: run.sessionKey, runId: run.id, limit: steps });
  return newest
    .filter(({ id }) => id > after)
    .reverse()
    .map(({ id, at, message }) => {
      const text = clip(redact(readable(message, true)), message.role === "tool" ? MAX_TOOL_CHARS : MAX_TEXT_CHARS);
      return { id, at, role: message.role, text };
    });
}

async function waitingOn(tables: Tables, run: Run): Promise<string[]> {
  if (run.waitsFor === "resume") return (await gatewayPausedBy(tables)) ? ["the pause of the whole gateway"] : [];
  const requests = await tables.approvals.pending({ runId: run.id });
  const children = (await tables.runs.tree(run.rootId)).filter(
    ({ parentId, kind, endedAt }) => parentId === run.id && kind !== "command" && endedAt === null,
  );
  return [
    ...requests.map(({ kind, id }) => `${kind} ${id}`),
    ...children.map(({ label, id }) => `"${label}" (${shortId(id)})`),
  ];
}

function contractOf({ terms, timeoutSeconds }: Run): Peek["contract"] {
  const clauses = {
    Brief: terms.task?.brief,
    Role: terms.task?.role,
    Harness: terms.harness,
    Model: terms.model,
    Tools: terms.toolRules?.flatMap(describeRules).join("; "),
    "May change": terms.ownedPaths && (terms.ownedPaths.join(", ") || "nothing"),
    "May not change": terms.forbiddenPaths?.join(", "),
    Folder: terms.folder,
    "Worktree of": terms.worktreeOf,
    Network: terms.isOffline ? "none" : undefined,
    "Output schema": terms.outputSchema && JSON.stringify(terms.outputSchema),
    "Retry policy": terms.retryPolicy,
    "Time limit": timeoutSeconds === null ? undefined : `${timeoutSeconds} s`,
  };
  return Object.fromEntries(Object.entries(clauses).flatMap(([name, text]) => (text ? [[name, text]] : [])));
}

function describeRules({ profile, alsoAllow = [], allow = [], deny = [] }: ToolRules): string[] {
  return [
    ...(profile ? [[`the profile ${profile}`, ...alsoAllow].join(", ")] : []),
    ...(allow.length > 0 ? [`only ${allow.join(", ")}`] : []),
    ...(deny.length > 0 ? [`not ${deny.join(", ")}`] : []),
  ];
}

async function budgetsOf(tables: Tables, { allowances }: Run): Promise<Peek["budgets"]> {
  const accounts = accountsOf(allowances, await tables.spending.read(allowances.map(({ scope }) => scope)));
  return allowances.flatMap(({ kind, scope, limit }) => {
    const account = accounts.find((other) => other.scope === scope);
    return budgetSchema.keyof().options.flatMap((measure) => {
      const amount = limit[measure];
      if (amount === undefined) return [];
      if (!account) return { kind, measure, spent: 0, limit: amount };
      return { kind, measure, spent: spentOf(account, measure), limit: limitOf(account, measure) };
    });
  });
}
