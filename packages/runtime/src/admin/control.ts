// The operator's hand on any run.
import { ADMIN_CHANNEL, DEFAULT_ACCOUNT, type MethodHandlers } from "@switchyard/protocol";
import type { Run } from "@switchyard/store";
import { finishRun, steerRun, takeOverRun } from "../control/direct.ts";
import type { Hand, Outcome } from "../control/hand.ts";
import { findRun, LIST_COMMAND } from "../control/lookup.ts";
import { pauseRun, resumeRun } from "../control/pause.ts";
import { peekAt } from "../control/peek.ts";
import { retryRun } from "../control/retry.ts";
import { OPERATOR } from "../inbox/speaker.ts";
import type { Services } from "../services.ts";

export type ControlMethods = MethodHandlers<
  "runs.peek" | "runs.steer" | "runs.pause" | "runs.resume" | "runs.retry" | "runs.takeover" | "runs.finish"
>;

const AS_OPERATOR = {
  sender: { id: OPERATOR.id, name: "the operator" },
  address: { channel: ADMIN_CHANNEL, accountId: DEFAULT_ACCOUNT, chatId: OPERATOR.id },
};

export function controlMethods({ store, config, redact }: Services): ControlMethods {
  const control = (id: string, act: (hand: Hand, run: Run) => Promise<Outcome>): Promise<Outcome> =>
    store.transaction(async (tx) => act({ ...AS_OPERATOR, tx, config: config() }, await findRun(tx, id, LIST_COMMAND)));
  return {
    "runs.peek": async ({ id, ...range }) =>
      peekAt(store.read, await findRun(store.read, id, LIST_COMMAND), { ...range, redact }),
    "runs.steer": ({ id, text }) => control(id, (hand, run) => steerRun(hand, run, redact(text))),
    "runs.pause": ({ id }) => control(id, pauseRun),
    "runs.resume": ({ id }) => control(id, resumeRun),
    "runs.retry": ({ id }) => control(id, retryRun),
    "runs.takeover": ({ id }) => control(id, takeOverRun),
    "runs.finish": ({ id, text }) => control(id, (hand, run) => finishRun(hand, run, redact(text))),
  };
}
