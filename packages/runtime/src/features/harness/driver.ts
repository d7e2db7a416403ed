// Does a run's work through a harness, in place of the model loop: one prompt for each call.
import type { LoopOutcome } from "@switchyard/agent";
import { LeaseLostError, type Run } from "@switchyard/store";
import { HarnessProcess, HarnessTrouble } from "@switchyard/tools/acp";
import { settle } from "../../approvals/settle.ts";
import { isBackground } from "../../runs/kinds.ts";
import { admit, workOf } from "./admission.ts";
import { type Bookmark, identityOf, readBookmark, saveBookmark } from "./bookmark.ts";
import { Exchange } from "./exchange.ts";
import type { OtherSeats } from "./other-seats.ts";
import { GO_ON, promptOf, unsentEntries } from "./prompt.ts";
import type { Seat, Seats } from "./seats.ts";
import { takeStep } from "./spending.ts";
import { answered, failed, type Stretch, type Work } from "./work.ts";

const CUT_OFF =
  "was cut off by a restart of the gateway, so the outcome of its work is unknown. The prompt was not sent again, and " +
  "a request for permission that was still open lapsed, whatever was decided. Check what took effect before you repeat it.";

export async function drive(stretch: Stretch, seats: Seats, others: OtherSeats): Promise<LoopOutcome> {
  const { run, lease } = stretch.journal;
  const work = workOf(stretch);
  if (!work) {
    const reason = `the agent "${run.agentId}" has no harness "${run.terms.harness}". See acp.allowedAgents.`;
    return { kind: "failed", failure: "permanent", reason };
  }
  const refusal = await admit(work);
  if (refusal) return refusal;

  const seat = seats.find(run.sessionKey);
  if (seat?.exchange && seat.runId === run.id) {
    const { exchange } = seat;
    await lease.transaction(async (tx) => {
      if (work.journal.run.status !== "running") await work.journal.start(tx);
      await work.host.meter.chargeTime(tx);
    });
    return attend(work, seats, () => exchange.follow(work));
  }
  const elsewhere = await others.vacate(run.sessionKey);
  if (elsewhere?.runId === run.id && !elsewhere.isStranded) return leaveToItsNode(work);
  if (await work.setting.services.store.read.calls.hasBegun(run.id, intentOf(run))) {
    return failed(work, "unknown_effect", CUT_OFF);
  }
  const waitingRunId = seat?.exchange ? seat.runId : elsewhere?.runId;
  if (waitingRunId !== undefined && waitingRunId !== run.id && (await handOver(work, waitingRunId))) {
    return answered(`The harness "${work.harness.name}" waits for an approval. It gets your message after that.`);
  }
  await work.host.beginStep();
  if (!(await takeStep(work))) return { kind: "out-of-budget" };
  return attend(work, seats, async () => (await send(work, seats)).follow(work));
}

/** Only the node that has the process can go on with its prompt, so the job is offered again until that one takes it. */
async function leaveToItsNode({ journal: { lease } }: Work): Promise<never> {
  await lease.passOn();
  throw new LeaseLostError();
}

/** Leaves the process running only if it waits for a person or has answered. */
async function attend(work: Work, seats: Seats, follow: () => Promise<LoopOutcome>): Promise<LoopOutcome> {
  const { sessionKey } = work.journal.run;
  const { signal } = work.setting;
  const end = (): void => seats.end(sessionKey);
  signal.addEventListener("abort", end);
  try {
    const outcome = await follow();
    if (outcome.kind === "answer") seats.release(sessionKey);
    else if (outcome.kind !== "waiting") end();
    return outcome;
  } catch (error) {
    end();
    signal.throwIfAborted();
    if (error instanceof HarnessTrouble) return failed(work, error.failure, error.message);
    throw error;
  } finally {
    signal.removeEventListener("abort", end);
  }
}

/** A session takes one prompt at a time, so the input goes to the run whose prompt waits. False if that has ended. */
function handOver({ journal }: Work, runId: string): Promise<boolean> {
  return journal.lease.transaction(async (tx) => {
    if ((await tx.runs.lock(runId)).endedAt !== null) return false;
    for (const input of await tx.inputs.take(journal.run.id)) await tx.inputs.add(runId, input);
    return true;
  });
}

/** Stores the intent, and only then sends the prompt. */
async function send(work: Work, seats: Seats): Promise<Exchange> {
  const { journal, setting } = work;
  const { run, lease } = journal;
  const stored = await readBookmark(setting.services.store.read, work);
  const sentUpTo = stored?.sentUpTo ?? 0;
  if (unsentEntries(journal.history, sentUpTo).length === 0) await lease.transaction((tx) => journal.append(tx, GO_ON));

  const identity = identityOf(work);
  const earlier = stored?.identity === identity ? stored : undefined;
  const { seat, isNewSession } = await takeSeat(work, seats, earlier);
  const bookmark: Bookmark = {
    ...(isNewSession ? {} : earlier),
    identity,
    sessionId: seat.process.sessionId,
    sentUpTo: journal.history.at(-1)?.id ?? sentUpTo,
  };
  await lease.transaction(async (tx) => {
    // What an earlier attempt left open has no process behind it any more.
    for (const pending of await tx.approvals.pending({ runId: run.id })) await settle(tx, pending, "withdrawn");
    await tx.calls.forget(run.id);
    await tx.calls.begin(run.id, intentOf(run));
    await saveBookmark(tx, work, bookmark);
  });
  setting.signal.throwIfAborted();
  seat.sentUpTo = bookmark.sentUpTo;
  seat.exchange = new Exchange(seat.process.prompt(promptOf(journal, sentUpTo, isNewSession)), bookmark);
  return seat.exchange;
}

async function takeSeat(
  work: Work,
  seats: Seats,
  earlier: Bookmark | undefined,
): Promise<{ seat: Seat; isNewSession: boolean }> {
  const { harness, cwd, journal, setting } = work;
  const { run } = journal;
  const identity = JSON.stringify([identityOf(work), harness]);
  const running = seats.find(run.sessionKey);
  const isCurrent = running?.identity === identity && running.sentUpTo === earlier?.sentUpTo;
  const canStay = isCurrent && running.process.isAlive && !running.exchange;
  if (!canStay) {
    seats.end(run.sessionKey);
    // Two processes must not have one session open.
    await seats.ended();
  }
  const options = { settings: harness, cwd, redact: setting.services.redact };
  const process = canStay ? running.process : await HarnessProcess.spawn(options);
  const seat = { process, identity, runId: run.id, outlastsRun: !isBackground(run) };
  seats.occupy(run.sessionKey, seat);
  setting.signal.throwIfAborted();
  return { seat, isNewSession: !canStay && !(await process.open(earlier?.sessionId)) };
}

/** A restart by the supervisor is a new attempt, which may prompt again. */
function intentOf({ control }: Run): string {
  return `harness prompt ${control.restarts?.length ?? 0}`;
}
