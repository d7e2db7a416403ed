import type { Config } from "../config.ts";
import type { ConfigFile } from "../schema/config.ts";

export function resolveRounds({ rounds = {} }: ConfigFile): Config["rounds"] {
  return {
    hasTool: rounds.tool ?? false,
    receiptTimeoutSeconds: rounds.receiptTimeoutSeconds ?? 120,
    inspectSeconds: rounds.inspectSeconds ?? 30,
    remindSeconds: rounds.remindSeconds ?? 60,
    maxReminders: rounds.maxReminders ?? 2,
    deadlineSeconds: rounds.deadlineSeconds ?? 3600,
    maxQuestions: rounds.maxQuestions ?? 10,
    maxOpenQuestions: rounds.maxOpenQuestions ?? 5,
  };
}
