import { budgetUse, clip, type Peek, plural, runState } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";
import { type ChatCommand, type CommandContext, firstWord } from "../commands/command.ts";
import { isBackground } from "../runs/kinds.ts";
import type { Services } from "../services.ts";
import {
  handOf,
  isVisible,
  MAX_SHOWN_CHARS,
  refuseStranger,
  refuseTooLong,
  replyOf,
  seesAll,
  seesSteps,
  stepLines,
  stopFromChat,
} from "./chat.ts";
import { finishRun, steerRun, takeOverRun } from "./direct.ts";
import type { Hand, Outcome } from "./hand.ts";
import { findRun, shortId } from "./lookup.ts";
import { pauseRun, resumeRun } from "./pause.ts";
import { detailOf, peekAt } from "./peek.ts";
import { retryRun } from "./retry.ts";

const MAX_LISTED = 15;
/** How many of the latest runs are looked through for the list. */
const MAX_CONSIDERED = 100;
const PEEKED_STEPS = 6;

const USAGE = [
  "/runs list",
  "/runs peek <id>",
  "/runs steer <id> <message>",
  "/runs pause <id>",
  "/runs resume <id>",
  "/runs retry <id>",
  "/runs takeover <id>",
  "/runs finish <id> <result>",
  "/runs stop <id>",
].join("\n");

type Action = (context: CommandContext, run: Run, text: string) => Promise<Outcome | string>;

export function runsCommand({ redact }: Services): ChatCommand {
  const actions = new Map<string, Action>(
    Object.entries({
      peek: (context, run) => peek(context, run, redact),
      steer: directing("steer it", steerRun),
      pause: (context, run) => pauseRun(handOf(context), run),
      resume,
      retry: directing("retry it", retryRun),
      takeover: directing("take it over", takeOverRun),
      finish: directing("finish it", finishRun),
      stop,
    } satisfies Record<string, Action>),
  );

  async function obey(context: CommandContext): Promise<Outcome | string> {
    const [word, rest] = firstWord(context.args);
    const verb = word.toLowerCase() || "list";
    if (verb === "list") return list(context);
    const [name, text] = firstWord(rest);
    const action = actions.get(verb);
    if (!action || !name || (!text && (verb === "steer" || verb === "finish"))) return USAGE;
    refuseTooLong(text);
    return action(context, await findRun(context.tx, name, "/runs", (run) => isVisible(context, run)), redact(text));
  }

  return {
    name: "runs",
    description: "Peek at, steer, pause, retry or take over work",
    argument: "list, or peek, steer, pause, resume, retry, takeover, finish or stop <id>",
    run: (context) => replyOf(obey(context)),
  };
}

function directing(verb: string, act: (hand: Hand, run: Run, text: string) => Promise<Outcome>): Action {
  return (context, run, text) => {
    refuseStranger(context, run, verb);
    return act(handOf(context), run, text);
  };
}

function resume(context: CommandContext, run: Run): Promise<Outcome> {
  if (run.control.takenBy) refuseStranger(context, run, "hand it back");
  return resumeRun(handOf(context), run);
}

async function stop(context: CommandContext, run: Run): Promise<string> {
  // A task's parent may be waiting for it, and must hear that it will not come.
  const count = await stopFromChat(context, run, !isBackground(run));
  return count > 0 ? `Stopped ${plural(count, "run")}.` : "Nothing of that is running.";
}

/** What is live, and then the latest of what has ended. */
async function list(context: CommandContext): Promise<string> {
  const { tx, origin } = context;
  const ids = await tx.runReports.latestIds(seesAll(context) ? undefined : origin.sessionKey, MAX_CONSIDERED);
  const ended = (await Promise.all(ids.map((id) => tx.runs.get(id)))).filter(({ endedAt }) => endedAt !== null);
  const runs = [...(await tx.runs.live()), ...ended].filter((run) => isVisible(context, run));
  if (runs.length === 0) return "Nothing has run here yet.";
  const details = await Promise.all(runs.slice(0, MAX_LISTED).map(({ id }) => detailOf(tx, id)));
  const lines = details.map((run) => `${shortId(run.id)} ${runState(run)}: ${run.label} (${run.agentId})`);
  const unlisted = runs.slice(MAX_LISTED).filter(({ endedAt }) => endedAt === null).length;
  if (unlisted > 0) lines.push(`…and ${plural(unlisted, "more live run")}.`);
  return `${lines.join("\n")}\n\n/runs peek <id> shows one, and /runs help what else you can do.`;
}

async function peek(context: CommandContext, run: Run, redact: Services["redact"]): Promise<string> {
  const isOpen = seesSteps(context, run);
  const seen = await peekAt(context.tx, run, { steps: isOpen ? PEEKED_STEPS : 0, redact });
  const facts = Object.entries({ ...factsOf(seen), ...(isOpen && seen.contract), ...seen.artifacts });
  const lines = facts.flatMap(([name, text]) => (text ? `${name}: ${clip(redact(text), MAX_SHOWN_CHARS)}` : []));
  const heading = `"${run.label}" (${shortId(run.id)}): ${runState(seen.run)}`;
  return [[heading, ...lines].join("\n"), ...stepLines(seen.steps)].join("\n\n");
}

function factsOf({ run, waitingOn, budgets, retriedAs }: Peek): Record<string, string | null> {
  return {
    "Waits for": waitingOn.join(", "),
    Used: `${plural(run.steps, "step")}, ${plural(run.tokens, "token")}, $${run.usd.toFixed(4)}`,
    Budget: budgets.map(budgetUse).join("; "),
    Restarts: run.restarts > 0 ? String(run.restarts) : null,
    Failure: run.failure && `${run.failure}: ${run.error}`,
    "Retried as": retriedAs && shortId(retriedAs),
    Result: run.result,
  };
}
