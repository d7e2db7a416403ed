// What a round gives the mailbox: its participants' turns, and what follows from receipts.
import { randomBytes } from "node:crypto";
import { cancelRun, framed, labelOf, queueUnattended } from "@switchyard/runtime";
import type { Round, Run, Transaction } from "@switchyard/store";
import type { SpaceHost } from "../mailbox/mailbox.ts";
import { childrenUsed, countChildren, MAX_CHILDREN } from "./children.ts";
import { type RoundDesk, roundIdIn, roundNamed, spaceOf } from "./desk.ts";
import { gateFacts, VIEWS_SHOWN_IN } from "./facts.ts";
import { owesFirstView } from "./forecast/extension.ts";
import { gateLacks } from "./guard/rules.ts";
import { present, summariser } from "./guard/state.ts";
import { cutShort, giveUpOn } from "./moves.ts";
import { record } from "./record.ts";
import { failureMark } from "./timer.ts";
import { isShownViews, turnInput } from "./turn-input.ts";

/** Each would speak past the guard, or start work that outlives the round and its limits. Children inherit the rule. */
const SIDE_DOORS = ["message", "sessions_send", "clarify", "group:automation", "group:kanban"];
/** These can show another member's turns. */
const PEEPHOLES = ["sessions_list", "sessions_history", "session_search"];

export function roundHost(desk: RoundDesk): SpaceHost {
  const { services } = desk;
  return {
    async startTurn(tx, space, name) {
      const round = await roundNamed(tx, roundIdIn(space));
      const agent = services.config().agents.get(name);
      // The timer deals with an agent that has left the configuration.
      if (!agent || !takesPart(round, name)) return undefined;
      const { id, state, origin, toolRules = [], project } = round;
      const limit = (services.config().agents.get(state.terms.lead) ?? agent).budget.project;
      const deny = (await owesFirstView(tx, round, name)) ? [...SIDE_DOORS, ...PEEPHOLES] : SIDE_DOORS;
      return queueUnattended(tx, {
        kind: "seat",
        agent,
        origin: { ...origin, source: { kind: "round", id: String(id) } },
        sessionKey: `agent:${name}:round:${id}:${randomBytes(6).toString("hex")}`,
        label: labelOf(`Round ${id}: ${state.terms.topic}`),
        allowances: [project ?? { kind: "project", scope: space, limit }],
        terms: {
          toolRules: [...toolRules, { deny }],
          isLead: name === state.terms.lead,
          isForecaster: state.terms.forecast && state.terms.members.includes(name),
          maxChildren: Math.max(0, MAX_CHILDREN - (await childrenUsed(tx, space, name))),
        },
      });
    },

    async openTurn(tx, space, name, letters, run) {
      const round = await roundNamed(tx, roundIdIn(space));
      const participant = present(round.state).find((each) => each.name === name);
      if (!participant) return tx.inputs.add(run.id, framed(`Round ${round.id}`, "You are excused. End your turn."));
      if (isShownViews(round.state, participant) && name === summariser(round.state)) {
        await tx.marks.set(space, { [VIEWS_SHOWN_IN]: run.id });
      }
      await tx.inputs.add(run.id, await turnInput(tx, services.config(), round, { run, participant, letters }));
    },

    turnEnded: (tx, space, _name, run) => afterTurn(tx, desk, space, run),

    async letterChanged(tx, { space, messageId, recipient }, events) {
      const roundId = roundIdIn(space);
      tx.afterCommit(() => services.announce({ event: "round.receipted", payload: { roundId, messageId } }));
      if (events.some(({ kind }) => kind === "confirmed")) await callLeadIfReady(tx, desk, roundId);
      if (!events.some(({ kind }) => kind === "escalated")) return;
      const round = await roundNamed(tx, roundId);
      const text = `No attempt at ${messageId} to ${recipient} got its receipt.`;
      await record(tx, desk, round, [{ kind: "noticed", notice: "undelivered", to: round.state.terms.lead, text }]);
    },
  };
}

async function afterTurn(tx: Transaction, desk: RoundDesk, space: string, run: Run): Promise<void> {
  const { agentId: name, status, failure, error } = run;
  await countChildren(tx, space, run);
  await tx.marks.set(space, { [failureMark(name)]: status === "failed" ? error : null });
  // Nobody would read their results.
  if (status === "failed") {
    await cancelRun(tx, run, "the turn that started it failed.", { config: desk.services.config(), quiet: true });
  }

  const round = await roundNamed(tx, roundIdIn(space));
  if (!takesPart(round, name)) return;
  // Another turn would undo what a person asked for, or meet the same limit.
  if (status === "cancelled") await cutShort(tx, desk, round.id, `a turn of ${name} was stopped: ${error}`);
  else if (failure === "budget_exceeded") await giveUpOn(tx, desk, round, name, `could not go on: ${error}`);
  else if (name !== round.state.terms.lead) await callLeadIfReady(tx, desk, round.id);
}

async function callLeadIfReady(tx: Transaction, { mailbox }: RoundDesk, id: number): Promise<void> {
  if ((await tx.rounds.phaseOf(id)) !== "closing") return;
  const round = await roundNamed(tx, id);
  const isReady = gateLacks(round.state, await gateFacts(tx, round)).length === 0;
  if (isReady) await mailbox.call(tx, spaceOf(id), round.state.terms.lead);
}

function takesPart({ state }: Round, name: string): boolean {
  return state.phase !== "closed" && present(state).some((each) => each.name === name);
}
