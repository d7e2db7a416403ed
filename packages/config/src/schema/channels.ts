// Chat platforms and their accounts.
import * as z from "zod";
import { flag, isHttpUrl, name, names, section, template, text, URL_REMEDY } from "./fields.ts";

const dmPolicy = z.enum(["pairing", "allowlist", "open", "disabled"]);

const telegramAccount = section({
  enabled: z.union([flag, z.enum(["auto"])]).describe("Default true. auto: on once the token's variable is set."),
  botToken: template("From @BotFather. The default account falls back on TELEGRAM_BOT_TOKEN."),
  apiRoot: name.refine(isHttpUrl, URL_REMEDY).describe("Another Bot API server."),
  dmPolicy: dmPolicy.describe("Who may send direct messages. Default pairing."),
  allowFrom: names.describe('Numeric user ids that need not pair. dmPolicy open needs "*" here.'),
  dm: section({ enabled: flag, policy: dmPolicy, allowFrom: names }).describe("The older spelling of the two above."),
});
export type AccountSection = z.output<typeof telegramAccount>;

export const channelsSchema = section({
  telegram: telegramAccount.extend({
    accounts: z.record(text, telegramAccount).optional().describe("Bots by id. Each inherits the keys above."),
  }),
});
export type ChannelsSection = z.output<typeof channelsSchema>;
