// The agents. They remember nothing and act on what each request shows, and they never repeat a call that was made.
import { setTimeout as sleep } from "node:timers/promises";
import type { ScriptedReply, SeenRequest } from "@switchyard/testkit";
import { dutifully, inputOf } from "../rounds.fixture.ts";
import { call } from "../scripts.ts";
import { ESSAY_PARTS, kindOf, nameIn, STEP_BUDGET } from "./errands.ts";

export const SEATS = ["lead", "left", "right"];

/** Longer than the second after which an answer is shown as a draft. */
const SLOW_MS = 1300;
/** Keeps work that never ends from crowding out the rest. */
const ENDLESS_PACE_MS = 60;
const FILLER = "So the argument goes on. ".repeat(70).trim();

export interface Move {
  work: { errand: string; task?: string };
  reply: ScriptedReply;
}

/** Where a turn or task stands. */
interface Step {
  errand: string;
  /** The newest input, with the gateway's header. */
  input: string;
  /** Of the calls since that input. */
  results: string[];
  command: (how: "free" | "guarded" | "linger", effect?: string) => ScriptedReply;
}

/** `program` is the unsafe command. */
export function play(request: SeenRequest, program: string): Move {
  if (SEATS.includes(request.model)) return asSeat(request);
  const { messages, lastUserText } = request;
  const task = /\btask (\w+\d[a-z])\b/.exec(inputOf(request))?.[1] ?? cardOf(request);
  const input = task ? inputOf(request) : lastUserText.split(/\n(?=⟦)/).at(-1)!;
  // An outcome that comes late names only its call.
  const pending = messages.flatMap(({ toolCalls }) => toolCalls).findLast(({ id }) => input.includes(`(${id})`));
  const errand = nameIn(pending ? JSON.stringify(pending.args) : input);
  if (!errand) throw new Error(`The model was asked something that names no errand: ${input}`);

  const since = task ? 0 : messages.findLastIndex(({ role }) => role === "user");
  const results = messages.slice(since).flatMap(({ role, text }) => (role === "tool" ? text : []));
  const command: Step["command"] = (how, effect = errand) =>
    call("exec", { command: `${program} ${how} ${effect}`, yieldMs: 600_000 });
  const step = { errand, input, results, command };
  return { work: { errand, task }, reply: task ? asWorker(step, task) : inConversation(step) };
}

function cardOf(request: SeenRequest): string | undefined {
  return inputOf(request).startsWith("⟦Card ") ? `${nameIn(inputOf(request))}a` : undefined;
}

function inConversation(step: Step): ScriptedReply {
  const { errand, input, results } = step;
  const answer = { text: `${errand} answered` };
  const failure = (report: string) => ({ text: `${errand} failed: ${report.replace(/[^\w ]+/g, " ").slice(0, 600)}` });
  if (input.startsWith("⟦Background result")) return input.includes(`${errand}a finished`) ? answer : failure(input);
  if (input.startsWith("⟦Outcome of your pending call")) return answer;

  const [result] = results;
  if (result === undefined || ["spend", "endless"].includes(kindOf(errand))) return begin(step);
  switch (kindOf(errand)) {
    case "spawn":
    case "runaway":
    case "schedule":
      return { text: `${errand} started` };
    case "delegate":
    case "capped":
      return ["a", "b"].every((part) => result.includes(`${errand}${part} finished`)) ? answer : failure(result);
    default:
      return answer;
  }
}

function begin(step: Step): ScriptedReply {
  const { errand, command } = step;
  switch (kindOf(errand)) {
    case "slow":
      return { text: [`Thinking about ${errand}. `, sleep(SLOW_MS), `${errand} answered`] };
    case "essay": {
      const parts = Array.from({ length: ESSAY_PARTS }, (_, index) => `${errand} part ${index + 1}. ${FILLER}`);
      return { text: `${parts.join("\n\n")} ${errand} answered` };
    }
    case "act":
      return command("free");
    case "linger":
      return command("linger");
    case "pressed":
    case "typed":
    case "denied":
      return command("guarded");
    case "spawn":
    case "runaway":
      return call("sessions_spawn", { task: `task ${errand}a` });
    case "delegate":
      return call("delegate_task", { tasks: [{ goal: `task ${errand}a` }, { goal: `task ${errand}b` }] });
    case "capped":
      return call("delegate_task", { goal: `task ${errand}a`, budget: { steps: STEP_BUDGET } });
    case "schedule": {
      const payload = { kind: "agentTurn", message: `task ${errand}a` };
      const job = { name: errand, schedule: { kind: "at", at: "1s" }, sessionTarget: "isolated", payload };
      return call("cron", { action: "add", job });
    }
    case "spend":
      return goOn(step);
    case "endless":
      return { ...goOn(step), paceMs: ENDLESS_PACE_MS };
    case "outage":
      return { error: { status: 503 } };
    default:
      return { text: `${errand} answered` };
  }
}

/** A child, a card's worker, a schedule's run or a workflow's step. */
function asWorker(step: Step, task: string): ScriptedReply {
  const { errand, results, command } = step;
  const kind = kindOf(errand);
  if (kind === "capped") return goOn(step);
  if (kind === "runaway") return { ...goOn(step), paceMs: ENDLESS_PACE_MS };
  if (results.length === 0 && kind !== "workflow") return command("free", task);
  if (kind === "card") return call("kanban_complete", { summary: `${errand} answered` });
  return { text: kind === "schedule" ? `${errand} answered` : `${task} finished` };
}

/** No two steps are alike, so only a budget or a stop ends it. */
function goOn({ results }: Step): ScriptedReply {
  return call("read", { path: `page-${results.length}` });
}

function asSeat(request: SeenRequest): Move {
  const errand = nameIn(inputOf(request))!;
  const reply = dutifully(request);
  const sent = reply.calls?.[0]?.args;
  if (sent?.type === "main_final_delivery") sent.text = `${errand} answered`;
  return { work: { errand, task: `${request.model} in ${errand}` }, reply };
}

/** Whether the reply has the words that end the errand. */
export function isAnswer({ work: { errand }, reply }: Move): boolean {
  return new RegExp(`${errand} (answered|failed)`).test(JSON.stringify(reply));
}
