// Asks a platform about an account without receiving or sending, so a gateway that serves it notices nothing.
import type { Connection, Verdict } from "@switchyard/protocol";

export interface ExamineOptions {
  /** For each call. The calls of one account run side by side. */
  timeoutMs: number;
  /** Whether the account is meant to serve groups. */
  servesGroups: boolean;
}

export interface AccountExamination {
  /** The bot's name, if the platform accepted the token. */
  botName?: string;
  verdicts: Verdict[];
}

/** Loads the platform's SDK. What goes wrong at the platform is a verdict, and never a rejection. */
export async function examineAccount(connection: Connection, options: ExamineOptions): Promise<AccountExamination> {
  switch (connection.channel) {
    case "telegram":
      return (await import("./telegram/examine.ts")).examineTelegram(connection, options);
    case "slack":
      return (await import("./slack/examine.ts")).examineSlack(connection, options);
    case "discord":
      return (await import("./discord/examine.ts")).examineDiscord(connection, options);
  }
}
