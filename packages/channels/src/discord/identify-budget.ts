// Discord resets the token of a bot that starts over 1,000 sessions in a day, which a crash loop would.
// Each start adds to a debt that time pays off. The debt is a mark, so a restart does not clear it.
import type { APIGatewayBotInfo } from "discord.js";
import { ChannelError, type Marks } from "../channel.ts";

const PAID_OFF_AT = "identifiesPaidOffAt";
/** 720 a day. */
const COST_MS = 120_000;
export const FREE_STARTS = 30;
const CREDIT_MS = (FREE_STARTS - 1) * COST_MS;
/** Left unused of Discord's own count, which includes other programs with this token. */
const RESERVE = 10;

/** Rejects, with the time to wait, if no session may start now. */
export async function checkIdentifyBudget(marks: Marks, gateway: APIGatewayBotInfo): Promise<void> {
  const { remaining, reset_after: resetAfterMs } = gateway.session_start_limit;
  const waitMs = remaining <= RESERVE ? resetAfterMs : (await debtMs(marks)) - CREDIT_MS;
  if (waitMs <= 0) return;
  throw new ChannelError(
    `This bot has connected so often that Discord could reset its token, so the next try waits ${Math.ceil(waitMs / 1000)} s. ` +
      "Look in the log for what keeps restarting it, and for other programs with this token.",
    { retryAfterMs: waitMs },
  );
}

export async function spendIdentify(marks: Marks): Promise<void> {
  await marks.set({ [PAID_OFF_AT]: String(Date.now() + (await debtMs(marks)) + COST_MS) });
}

async function debtMs(marks: Marks): Promise<number> {
  const debt = Number((await marks.get(PAID_OFF_AT)) ?? 0) - Date.now();
  // No more than this can have been run up, so the clock has been set back.
  return debt > CREDIT_MS + 2 * COST_MS ? 0 : Math.max(0, debt);
}
