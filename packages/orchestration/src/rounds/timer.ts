// An open round has one job, which looks at its receipts, its silences and its deadline. So it always ends.
import { gatewayPausedBy } from "@switchyard/runtime";
import type { JobHandler, Round, Transaction } from "@switchyard/store";
import { lockRound, type RoundDesk, spaceOf } from "./desk.ts";
import { present } from "./guard/state.ts";
import { cutShort, giveUpOn } from "./moves.ts";
import { notify } from "./notifier.ts";
import { record } from "./record.ts";

export const TIMER_JOB = "round-timer";

/** A look that comes later than this after its time was kept by downtime, which counts against nobody. */
const MAX_LATENESS_MS = 1000;
/** Or a round that is paused just before its deadline would be looked at without rest. */
const MIN_LAST_WAIT_MS = 1000;

export async function setTimer(tx: Transaction, { services }: RoundDesk, round: Round): Promise<Round> {
  const { id } = round;
  const lookedAt = services.store.now();
  const waitMs = Math.min(services.config().rounds.inspectSeconds * 1000, Math.max(msLeft(round), MIN_LAST_WAIT_MS));
  const dueAt = lookedAt + Math.ceil(waitMs);
  const jobId = await tx.jobs.enqueue({
    kind: TIMER_JOB,
    subject: String(id),
    lane: spaceOf(id),
    pool: TIMER_JOB,
    dueAt,
  });
  const watch = { ...round.watch, lookedAt, jobId };
  await tx.rounds.saveWatch(id, watch);
  return { ...round, watch };
}

export function msLeft({ state, watch }: Round): number {
  return Math.max(0, state.terms.deadlineSeconds * 1000 - watch.elapsedMs);
}

export function timer(desk: RoundDesk): JobHandler {
  return {
    run: (lease) =>
      lease.transaction(async (tx) => {
        await lease.finish(tx);
        const round = await look(tx, desk, await lockRound(tx, Number(lease.job.subject)));
        if (round.state.phase !== "closed") await setTimer(tx, desk, round);
      }),
    async abandon(tx, job, reason) {
      await cutShort(tx, desk, Number(job.subject), `its timer failed (${reason}).`);
    },
  };
}

async function look(tx: Transaction, desk: RoundDesk, before: Round): Promise<Round> {
  if (await isHeld(tx, before)) return before;
  const { id } = before;
  const { rounds: settings, agents } = desk.services.config();
  const sinceMs = desk.services.store.now() - before.watch.lookedAt;
  const passedMs = Math.max(0, Math.min(sinceMs, settings.inspectSeconds * 1000 + MAX_LATENESS_MS));
  let round = { ...before, watch: { ...before.watch, elapsedMs: before.watch.elapsedMs + passedMs } };
  if (msLeft(round) === 0) return cutShort(tx, desk, id, `its ${round.state.terms.deadlineSeconds} seconds ran out.`);

  await desk.mailbox.inspect(tx, spaceOf(id), settings.receiptTimeoutSeconds * 1000);
  const occupied = await occupiedIn(tx, round);
  const { silences, events, exhausted } = notify(round.state, round.watch.silences, { passedMs, occupied }, settings);
  round = await record(tx, desk, { ...round, watch: { ...round.watch, silences } }, events);

  for (const { name } of present(round.state)) {
    if (round.state.phase === "closed") break;
    if (agents.has(name) && !exhausted.includes(name)) continue;
    const why = agents.has(name) ? await silenceOf(tx, id, name) : "is no longer in the configuration.";
    round = { ...(await giveUpOn(tx, desk, round, name, why)), watch: round.watch };
  }
  return round;
}

/** The mark that holds why a participant's last turn failed. */
export function failureMark(name: string): string {
  return `failure ${name}`;
}

async function silenceOf(tx: Transaction, id: number, name: string): Promise<string> {
  const failure = await tx.marks.get(spaceOf(id), failureMark(name));
  return `stayed silent through every reminder.${failure ? ` Its last turn failed: ${failure}` : ""}`;
}

/** The round's clock stands still while the gateway or one of its runs is paused, or a person is being asked. */
async function isHeld(tx: Transaction, { id }: Round): Promise<boolean> {
  if ((await gatewayPausedBy(tx)) !== undefined) return true;
  return (await tx.runs.live()).some(
    ({ origin: { source }, waitsFor }) =>
      source?.kind === "round" && source.id === String(id) && (waitsFor === "person" || waitsFor === "resume"),
  );
}

async function occupiedIn(tx: Transaction, { id, state }: Round): Promise<Set<string>> {
  const space = spaceOf(id);
  const underWay = (await tx.letters.open(space)).filter(({ outcome }) => outcome === undefined);
  const names = [
    ...(await tx.letters.seats({ space })).map(({ name }) => name),
    ...underWay.map(({ recipient }) => recipient),
  ];
  // The gate waits for them all, and the lead for the gate.
  return new Set(state.phase === "closing" && names.length > 0 ? [...names, state.terms.lead] : names);
}
