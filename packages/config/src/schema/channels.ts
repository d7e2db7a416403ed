// Chat platforms and their accounts.
import * as z from "zod";
import { flag, httpUrl, name, names, section, template, text } from "./fields.ts";

const dmPolicy = z.enum(["pairing", "allowlist", "open", "disabled"]);
const streamMode = z.enum(["off", "partial", "block", "progress", "replace", "append", "status_final"]);

export const historyLimit = z.number().int().min(0).max(500);

const webhookPath = name
  .regex(/^[\w.~%:@/-]+$/, "Write only the path, such as /events, with no host, query or space in it.")
  .refine((path) => !path.includes("//"), "Write only the path, such as /events, with no host in it.");

const account = section({
  enabled: z.union([flag, z.enum(["auto"])]).describe("Default true. auto: on once the token's variable is set."),
  dmPolicy: dmPolicy.describe("Who may send direct messages. Default pairing."),
  allowFrom: names.describe('User ids that need not pair. dmPolicy open needs "*" here.'),
  dm: section({ enabled: flag, policy: dmPolicy, allowFrom: names }).describe("The older spelling of the two above."),
  groupPolicy: z.enum(["allowlist", "open", "disabled"]).describe("Default allowlist: only the listed groups."),
  requireMention: flag.describe("Whether a group's message must address the bot. Default true."),
  allowBots: flag.describe("Whether other bots are answered. Default false."),
  historyLimit: historyLimit.describe("Unmentioned messages kept for a group's next turn. Default 50."),
  streaming: z
    .union([flag, streamMode, section({ mode: streamMode })])
    .describe("Whether a slow answer is shown while it is written. Any mode but off is on. Default on."),
  streamMode: streamMode.describe("The older spelling of streaming."),
  mediaMaxMb: z.number().min(0.001).max(100).describe("The largest attachment that is fetched. Default 20."),
});
export type AccountSection = z.output<typeof account>;

const place = {
  enabled: flag.describe("false: the bot ignores this place."),
  requireMention: flag.describe("Whether a message here must address the bot."),
  systemPrompt: text.describe("Added to the agent's instructions here."),
};
const senders = names.describe('The user ids that may talk here, or "*".');

const topic = section({ ...place, allowFrom: senders, agentId: name.describe("Overrides the bindings.") });
const group = section({
  ...place,
  allowFrom: senders,
  topics: z.record(text, topic).describe('Forum topics by id, or "*".'),
});
const room = section({ ...place, allow: flag.describe("The older spelling of enabled."), users: senders });
const rooms = z.record(text, room).describe('Channels by id or name, or "*".');
const guild = section({ ...place, users: senders, channels: rooms });

/** Any of a group, topic, guild or channel. */
export type PlaceSection = z.output<typeof topic> &
  z.output<typeof group> &
  z.output<typeof room> &
  z.output<typeof guild>;

const telegram = section({
  botToken: template("From @BotFather. The default account falls back on TELEGRAM_BOT_TOKEN."),
  apiRoot: httpUrl.describe("Another Bot API server."),
  webhookUrl: httpUrl.describe("The public address that Telegram posts to. Default: long polling."),
  webhookSecret: template("Required with webhookUrl: up to 256 letters, digits, _ and -."),
  webhookPath: webhookPath.describe("Where the gateway serves webhookUrl. Default: that address's path."),
  groupAllowFrom: names.describe('The user ids that may talk in groups, or "*". Default allowFrom.'),
  groups: z.record(text, group).describe('Groups by chat id, or "*".'),
}).extend(account.shape);
export type TelegramSection = z.output<typeof telegram>;

const slack = section({
  mode: z.enum(["socket", "http"]).describe("How events arrive. Default socket."),
  botToken: template("Starts with xoxb-. The default account falls back on SLACK_BOT_TOKEN."),
  appToken: template("For mode socket; starts with xapp-. The default account falls back on SLACK_APP_TOKEN."),
  signingSecret: template("For mode http. The default account falls back on SLACK_SIGNING_SECRET."),
  webhookPath: webhookPath.describe("Where the gateway takes events in mode http. Default /slack/events."),
  apiUrl: httpUrl.describe("Another Web API server, ending in /api/."),
  channels: rooms,
}).extend(account.shape);
export type SlackSection = z.output<typeof slack>;

const discord = section({
  token: template("The bot's token. The default account falls back on DISCORD_BOT_TOKEN."),
  apiUrl: httpUrl.describe("Another API server, ending in /api."),
  guilds: z.record(text, guild).describe('Servers by id, or "*".'),
}).extend(account.shape);
export type DiscordSection = z.output<typeof discord>;

function accountsOf<Account extends z.ZodObject>(each: Account): z.ZodOptional<z.ZodRecord<z.ZodString, Account>> {
  return z.record(text, each).optional().describe("Bots by id. Each inherits the keys above, except the tokens.");
}

export const channelsSchema = section({
  telegram: telegram.extend({ accounts: accountsOf(telegram) }),
  slack: slack.extend({ accounts: accountsOf(slack) }),
  discord: discord.extend({ accounts: accountsOf(discord) }),
});
