// Lets one function decide the fate of every send and edit, on all three platforms.
import { discordRateLimit, discordRefusal } from "@switchyard/testkit";
import type { World } from "./world.ts";

export const CHANNELS = ["telegram", "slack", "discord"] as const;
/** The first two have no effect. After the others the platform has taken the message, and the gateway never hears so. */
export const SEND_FAULTS = ["server error", "rate limit", "cut", "stall"] as const;

export type Channel = (typeof CHANNELS)[number];
export type SendFault = (typeof SEND_FAULTS)[number];

export function tapSends({ telegram, slack, discord }: World, fateOf: (channel: Channel) => SendFault | undefined) {
  // A Telegram fault has one effect, so each asks for the same call's fate.
  const fates = new WeakMap<object, SendFault | undefined>();
  const meets = (fault: SendFault) => ({
    times: Infinity,
    when(params: object) {
      if (!fates.has(params)) fates.set(params, fateOf("telegram"));
      return fates.get(params) === fault;
    },
  });
  const tooMany = { code: 429, description: "Too Many Requests", parameters: { retry_after: 1 } };
  for (const method of ["sendMessage", "editMessageText"]) {
    telegram.bot.refuses(method, { code: 502, description: "Bad Gateway" }, meets("server error"));
    telegram.bot.refuses(method, tooMany, meets("rate limit"));
    telegram.bot.dropsResponse(method, meets("cut"));
    telegram.bot.withholdsResponse(method, meets("stall"));
  }

  const onSlack = {
    "server error": { status: 503 },
    "rate limit": { status: 429, retryAfter: 1 },
    cut: { lose: "cut" },
    stall: { lose: "withhold" },
  } as const;
  slack.server.intercept(({ method }) => {
    const fate = method === "chat.postMessage" || method === "chat.update" ? fateOf("slack") : undefined;
    return fate && onSlack[fate];
  });

  const onDiscord = {
    "server error": discordRefusal(503, 0, "Service Unavailable"),
    "rate limit": discordRateLimit(0.5),
    cut: "cut",
    stall: "withhold",
  } as const;
  const effect = () => {
    const fate = fateOf("discord");
    return fate && onDiscord[fate];
  };
  discord.server.fail(/^(POST|PATCH) \/channels\/\d+\/messages/, effect, Infinity);
}

export function dropConnection({ telegram, slack, discord }: World, channel: Channel): void {
  if (channel === "telegram") telegram.bot.refuses("getUpdates", { code: 502, description: "Bad Gateway" });
  if (channel === "slack") slack.server.sockets.drop();
  if (channel === "discord") discord.server.gateway.drop();
}
