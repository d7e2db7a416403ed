// A participant takes one turn at a time. Its letters enter a turn at its start, in the transaction of their receipts.
import type { Feature } from "@switchyard/runtime";
import type { Letter, Run, Seat, Tables, Transaction } from "@switchyard/store";
import { HOP_JOB, type Hop, MAIL_POOL, type Mailbox } from "./mailbox.ts";

/** The rest waits for the next turn, so that a prompt has a bound however much has piled up. */
const MAX_LETTERS_IN_TURN = 50;
const MAX_CHARS_IN_TURN = 40_000;

/** Where a run sits, if it is a participant's own turn. Its children sit nowhere. */
export async function seatOf(tables: Tables, run: Pick<Run, "id" | "kind">): Promise<Seat | undefined> {
  return run.kind === "seat" ? (await tables.letters.seats({ runId: run.id }))[0] : undefined;
}

export function mailboxFeature(mailbox: Mailbox): Feature {
  const arrive = (tx: Transaction, subject: string): Promise<void> => mailbox.arrive(tx, JSON.parse(subject) as Hop);
  return {
    pools: { [MAIL_POOL]: 8 },
    jobs: {
      [HOP_JOB]: {
        run: (lease) =>
          lease.transaction(async (tx) => {
            await lease.finish(tx);
            await arrive(tx, lease.job.subject);
          }),
        // The letter times out, and is sent again.
        abandon: async () => {},
      },
    },

    async prepareRun({ run, lease, history }) {
      if (run.kind !== "seat" || history.at(-1)?.runId === run.id) return undefined;
      await lease.transaction(async (tx) => {
        const seat = await seatOf(tx, run);
        if (!seat || (await tx.inputs.countUntaken([run.id])) > 0) return;
        const letters = withinBound(await tx.letters.unread(seat.space, seat.name, MAX_LETTERS_IN_TURN));
        await tx.letters.saveSeat({ ...seat, isCalled: false });
        for (const letter of letters) await mailbox.take(tx, letter, run.id);
        await mailbox.hostOf(seat.space).openTurn(tx, seat.space, seat.name, letters, run);
      });
      return undefined;
    },

    async onEvent(tx, { event, payload }) {
      if (event !== "run.ended" || payload.kind !== "seat") return;
      const [seat] = await tx.letters.seats({ runId: payload.runId });
      if (!seat) return;
      const { space, name, runId } = seat;
      const run = await tx.runs.get(runId);
      await tx.letters.leaveSeat(runId);
      await mailbox.hostOf(space).turnEnded(tx, space, name, run);
      // After a failure or a stop the host decides, or the same fault would bring turn after turn.
      const hasMore = seat.isCalled || (await tx.letters.unread(space, name, 1)).length > 0;
      if (hasMore && run.status === "succeeded") await mailbox.call(tx, space, name);
    },
  };
}

/** The first of them, and as many more as one turn may be given. */
export function withinBound(letters: readonly Letter[]): Letter[] {
  let chars = 0;
  return letters.filter(({ text }, index) => {
    chars += text.length;
    return index === 0 || chars <= MAX_CHARS_IN_TURN;
  });
}
