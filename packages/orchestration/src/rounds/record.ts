// The one way in which a round changes: its events are stored, and what follows from them happens in that transaction.
import { ADMIN_CHANNEL, type RoundEvent, type RoundState } from "@switchyard/protocol";
import { cancelRun, post } from "@switchyard/runtime";
import type { LoggedRoundEvent, Round, Transaction } from "@switchyard/store";
import { finalDelivery } from "./delivery.ts";
import { type RoundDesk, roundNamed, spaceOf } from "./desk.ts";
import { owedBy } from "./guard/rules.ts";
import { apply, summariser } from "./guard/state.ts";

/** `actingRunId` is the turn whose call this is, which must not be cancelled under it. */
export async function record(
  tx: Transaction,
  desk: RoundDesk,
  before: Round,
  events: readonly RoundEvent[],
  actingRunId?: string,
): Promise<Round> {
  const { id } = before;
  const state = events.reduce(apply, before.state);
  const isEnding = events.some(({ kind }) => kind === "closed");
  const logged: LoggedRoundEvent[] = [];
  for (const event of events) logged.push(await tx.rounds.log(id, event));
  if (state !== before.state) await tx.rounds.saveState(id, state);
  if (isEnding) await tx.rounds.saveResult(id, await finalDelivery(tx, { ...before, state }));
  const round = isEnding ? await roundNamed(tx, id) : { ...before, state };

  for (const entry of logged) {
    await tx.events.append({ event: "round.changed", payload: { roundId: id, phase: state.phase, ...entry } });
  }
  for (const event of events) await carryOut(tx, desk, round, event, actingRunId);
  for (const name of freedBy(events, before.state, state)) await desk.mailbox.call(tx, spaceOf(id), name);
  return round;
}

async function carryOut(
  tx: Transaction,
  { mailbox, services }: RoundDesk,
  { id, origin, result, watch }: Round,
  event: RoundEvent,
  actingRunId: string | undefined,
): Promise<void> {
  const space = spaceOf(id);
  const stopTurns = async (name: string | undefined, reason: string): Promise<void> => {
    for (const { runId } of await tx.letters.seats({ space, name })) {
      if (runId === actingRunId) continue;
      await cancelRun(tx, await tx.runs.get(runId), reason, { config: services.config(), quiet: true });
    }
  };

  if (event.kind === "message") {
    const { id: messageId, from: sender, type, text, recipients } = event.message;
    await mailbox.send(tx, { space, messageId, sender, type, text }, recipients);
  } else if (event.kind === "written_off") {
    await mailbox.abandon(
      tx,
      space,
      (each) => each.messageId === event.messageId && each.recipient === event.recipient,
    );
  } else if (event.kind === "noticed") {
    await mailbox.call(tx, space, event.to);
  } else if (event.kind === "excused") {
    await stopTurns(event.name, "it was excused from its round.");
  } else if (event.kind === "closed") {
    if (watch.jobId !== undefined) await tx.jobs.remove(watch.jobId);
    await stopTurns(undefined, "its round closed.");
    if (origin.address.channel !== ADMIN_CHANNEL && result) {
      await post(tx, { address: origin.address, text: result, format: "markdown" });
    }
  }
}

/** Those who can now go on, and whom no letter tells so. */
function freedBy(events: readonly RoundEvent[], before: RoundState, after: RoundState): string[] {
  const { lead } = after.terms;
  const names = events.flatMap((event) => {
    if (event.kind === "waived") return [event.question.from, event.question.to];
    if (event.kind === "excused" || event.kind === "written_off") return [lead, summariser(after)];
    return [];
  });
  if (before.phase !== "closing" && after.phase === "closing") names.push(lead);
  return [...new Set(names)].filter((name) => owedBy(after, name).length > 0);
}
