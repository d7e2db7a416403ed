// Never identifies: Discord counts those, and resets the token after 1,000 in a day.
import type { DiscordConnection, Verdict } from "@switchyard/protocol";
import { type APIApplication, ApplicationFlags, Routes } from "discord.js";
import type { AccountExamination, ExamineOptions } from "../examine.ts";
import { DiscordApi } from "./api.ts";
import { classify, NETWORK_REMEDY, TOKEN_REMEDY } from "./failures.ts";
import { TIMING } from "./timing.ts";

/** The second is what a bot in under 100 servers gets. */
const MESSAGE_CONTENT = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

export async function examineDiscord(
  connection: DiscordConnection,
  { timeoutMs }: ExamineOptions,
): Promise<AccountExamination> {
  const api = new DiscordApi(connection, { ...TIMING, requestMs: timeoutMs });
  try {
    const { signal } = new AbortController();
    const application = await api.call<APIApplication>("get", Routes.currentApplication(), { signal });
    const botName = application.bot?.username ?? application.name;
    const accepted: Verdict = { level: "ok", message: `The token is that of ${botName}.` };
    return { botName, verdicts: [accepted, judgeIntent(application), ...judgeReach(application)] };
  } catch (error) {
    return { verdicts: [judgeFailure(error)] };
  }
}

function judgeIntent({ flags }: APIApplication): Verdict {
  if (flags & MESSAGE_CONTENT) return { level: "ok", message: "The Message Content intent is on." };
  return {
    level: "error",
    message: "The Message Content intent is off, so Discord refuses the gateway's connection.",
    remedy: "Switch it on in the developer portal, under Bot, Privileged Gateway Intents.",
  };
}

function judgeReach({ approximate_guild_count: servers }: APIApplication): Verdict[] {
  if (servers !== 0) return [];
  return [
    {
      level: "warning",
      message: "The bot is in no server, and people can write to it only from one that they share.",
      remedy: "Invite it with a link from the developer portal, under OAuth2, URL Generator, with the scope bot.",
    },
  ];
}

function judgeFailure(error: unknown): Verdict {
  const { kind, summary } = classify(error);
  if (kind === "limited") return { level: "warning", message: summary, remedy: "Try again shortly." };
  if (kind === "badToken") return { level: "error", message: "Discord refused the token (401).", remedy: TOKEN_REMEDY };
  return { level: "error", message: summary, remedy: NETWORK_REMEDY };
}
