// How conversations queue, start afresh and take commands.
import { QUEUE_MODES } from "@switchyard/protocol";
import * as z from "zod";
import { historyLimit } from "./channels.ts";
import { count, name, names, section, text } from "./fields.ts";

export const mentionPatterns = z
  .array(name.refine(isPattern, "Write a regular expression, with a backslash before each literal ( [ * + ? or \\."))
  .describe("Regular expressions that count as a mention, in any letter case.");

const queueMode = z.enum(QUEUE_MODES);

export const messagesSchema = section({
  queue: section({
    mode: queueMode.describe("What a message does while its session is busy. Default steer."),
    cap: count.describe("Messages that may wait in one session. Default 100."),
    byChannel: z.record(text, queueMode).describe("The mode for each channel."),
  }),
  groupChat: section({ mentionPatterns, historyLimit: historyLimit.describe("The default of every account.") }),
});
export type MessagesSection = z.output<typeof messagesSchema>;

const reset = section({
  mode: z.enum(["none", "daily", "idle"]).describe("Default none, unless one of the other keys is set."),
  atHour: z.number().int().min(0).max(23).describe("For daily: the hour, in the agent's time zone. Default 4."),
  idleMinutes: count.describe("For idle, and for daily as a second rule."),
});
export type ResetSection = z.output<typeof reset>;

export const resetKeys = {
  reset: reset.describe("When a conversation starts afresh."),
  idleMinutes: count.describe("The older spelling of reset.idleMinutes."),
  resetByType: section({ direct: reset, dm: reset, group: reset, thread: reset }).describe(
    "Wins over reset. dm is an older direct.",
  ),
  resetByChannel: z.record(text, reset).describe("Wins over resetByType."),
};

export const commandsSchema = section({
  ownerAllowFrom: names.describe("The owners, as channel:id."),
  allowFrom: z
    .union([z.record(text, names), names])
    .describe('Who else may change things by command: ids by channel or "*", or a list of channel:id. Default all.'),
});
export type CommandsSection = z.output<typeof commandsSchema>;

function isPattern(pattern: string): boolean {
  try {
    RegExp(pattern, "i");
    return true;
  } catch {
    return false;
  }
}
