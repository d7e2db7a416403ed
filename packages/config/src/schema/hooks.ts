// Webhooks: which outside programs may start work, and what work.
import * as z from "zod";
import { count, flag, name, names, seconds, section, template, text } from "./fields.ts";

const MAX_BODY_BYTES = 25 * 1024 * 1024;
/** A card's worker is shown no more of its body. */
const MAX_TEMPLATE_CHARS = 8000;

const wording = name.max(MAX_TEMPLATE_CHARS, `Shorten it to ${MAX_TEMPLATE_CHARS} characters.`);

const match = z.strictObject({
  path: name.describe("The hook's name, as in POST /hooks/<name>."),
  source: text.optional().describe("The value that the payload's field source must have."),
  headers: z.record(text, text).optional().describe("The values that headers must have."),
  fields: z.record(text, text).optional().describe("The values that the payload's fields must have."),
});

const mapping = section({
  token: template("A token for this mapping, in place of hooks.token."),
  secret: template("The secret of an X-Hub-Signature-256 signature, in place of a token."),
  action: z
    .enum(["agent", "wake", "card", "workflow", "signal"])
    .describe("wake is agent, answering the owners. Default agent."),
  agentId: name.describe("Who does the work. Default: the default agent, and for a card nobody."),
  messageTemplate: wording.describe("The agent's instruction, with {{field}} for parts of the payload."),
  textTemplate: wording.describe("OpenClaw's name for the messageTemplate of wake."),
  timeoutSeconds: seconds.describe("The working time of an agent's run."),
  titleTemplate: wording.describe("A card's title."),
  bodyTemplate: wording.describe("A card's instruction."),
  assignee: name.describe("A card's agent. The same as agentId."),
  board: name.describe("A card's board. Default default."),
  priority: z.number().int().min(-1000).max(1000).describe("A card's priority. Default 0."),
  workflow: name.describe("The name of the workflow to start."),
  inputs: z.record(text, text).describe("Its inputs, with {{field}} for parts of the payload."),
  event: name.describe("The event that a signal gives to workflows, with {{field}} for parts of the payload."),
  deliver: flag.describe("Whether the answer is sent. Default: true with to, or for wake."),
  channel: name.describe("The channel of to, such as telegram."),
  accountId: name.describe("Default: the channel's default account, or else its first."),
  to: name.describe("The id of the chat that gets the answer, or user:<id>. Default: the owners."),
  threadId: name.describe("A thread or topic of that chat."),
}).extend({ match: match.describe("Which calls it takes, such as { path: github }.") });
export type MappingSection = z.output<typeof mapping>;

export const hooksSchema = section({
  enabled: flag.describe("Default false."),
  token: template("Opens /hooks/agent, /hooks/wake, and each mapping without a token or secret of its own."),
  allowedAgentIds: names.describe(
    'Whom /hooks/agent and /hooks/wake may start. Takes "*". Default: the default agent.',
  ),
  maxBodyBytes: count.max(MAX_BODY_BYTES).describe("Default 262144."),
  maxWaiting: count.describe("Unfinished calls of one hook, beyond which it answers 429. Default 100."),
  mappings: z.array(mapping).describe("What a call starts. The first that matches is used."),
});
export type HooksSection = z.output<typeof hooksSchema>;
