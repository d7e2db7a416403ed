// Never opens a socket: Slack would hand it a share of the gateway's events.
import type { SlackConnection, Verdict } from "@switchyard/protocol";
import type { AccountExamination, ExamineOptions } from "../examine.ts";
import { SlackApi } from "./api.ts";
import { classify, NETWORK_REMEDY, TOKEN_REMEDIES, type TokenName } from "./failures.ts";

/** The manifest's bot scopes, by what stops working without them. */
export const SCOPES_BY_PURPOSE: Readonly<Record<string, readonly string[]>> = {
  "send messages": ["chat:write"],
  "read direct messages": ["im:history"],
  "read channels and group chats": ["channels:history", "groups:history", "mpim:history"],
  "catch up on missed messages": ["channels:read", "groups:read", "im:read", "mpim:read"],
  "begin a direct chat": ["im:write"],
  "take slash commands": ["commands"],
  "read attachments": ["files:read"],
  "send files": ["files:write"],
  "see people's names": ["users:read"],
};
const ESSENTIAL_SCOPES = ["chat:write", "im:history"];

export async function examineSlack(
  connection: SlackConnection,
  { timeoutMs }: ExamineOptions,
): Promise<AccountExamination> {
  const [bot, events] = await Promise.all([examineBot(connection, timeoutMs), examineEvents(connection, timeoutMs)]);
  const isSameTrouble = bot.verdicts.some(({ remedy }) => remedy !== undefined && remedy === events.remedy);
  return isSameTrouble ? bot : { ...bot, verdicts: [...bot.verdicts, events] };
}

async function examineBot(connection: SlackConnection, timeoutMs: number): Promise<AccountExamination> {
  const api = new SlackApi(connection, timeoutMs);
  try {
    const self = await api.call(new AbortController().signal, (web) => web.auth.test());
    if (!self.bot_id) {
      return { verdicts: [{ level: "error", message: "botToken is not a bot's.", remedy: TOKEN_REMEDIES.botToken }] };
    }
    const botName = `@${self.user ?? self.user_id}`;
    const accepted: Verdict = {
      level: "ok",
      message: `botToken is that of ${botName} in ${self.team ?? self.team_id}.`,
    };
    return { botName, verdicts: [accepted, judgeScopes(self.response_metadata?.scopes)] };
  } catch (error) {
    return { verdicts: [judgeFailure(error, "botToken")] };
  }
}

async function examineEvents(connection: SlackConnection, timeoutMs: number): Promise<Verdict> {
  const { events } = connection;
  if (events.mode === "http") {
    return { level: "skipped", message: "signingSecret cannot be tested: only an event from Slack shows it." };
  }
  const api = new SlackApi({ ...connection, botToken: events.appToken }, timeoutMs);
  try {
    // This only issues an address. Events go to a socket once it connects.
    await api.call(new AbortController().signal, (app) => app.apps.connections.open());
    return { level: "ok", message: "appToken is accepted for Socket Mode." };
  } catch (error) {
    return judgeFailure(error, "appToken");
  }
}

/** The SDK reads `granted` from the header x-oauth-scopes. */
function judgeScopes(granted: string[] | undefined): Verdict {
  if (!granted) return { level: "skipped", message: "The answer did not list the token's scopes." };
  const isMissing = (scope: string): boolean => !granted.includes(scope);
  const lost = Object.entries(SCOPES_BY_PURPOSE).filter(([, scopes]) => scopes.some(isMissing));
  if (lost.length === 0) return { level: "ok", message: "It has every scope that it needs." };
  const missing = lost.flatMap(([, scopes]) => scopes.filter(isMissing));
  return {
    level: ESSENTIAL_SCOPES.some(isMissing) ? "error" : "warning",
    message: `Scopes are missing, so the bot cannot ${lost.map(([purpose]) => purpose).join(", or ")}.`,
    remedy: `Add ${missing.join(", ")} under OAuth & Permissions, Bot Token Scopes, and reinstall the app.`,
  };
}

function judgeFailure(error: unknown, token: TokenName): Verdict {
  const { kind, code, reason } = classify(error, token);
  if (kind === "rateLimited") return { level: "warning", message: reason, remedy: "Try again shortly." };
  if (kind === "badToken" || kind === "refused") {
    return { level: "error", message: `Slack refused ${token} (${code}).`, remedy: TOKEN_REMEDIES[token] };
  }
  return { level: "error", message: reason.replace(NETWORK_REMEDY, "").trim(), remedy: NETWORK_REMEDY };
}
