// Model providers, as written under `models` and in an agent's own `models.yaml`.
import { MODEL_APIS } from "@switchyard/protocol";
import * as z from "zod";
import { count, flag, name, seconds, section, template, text } from "./fields.ts";

const usd = z.number().min(0);

const listedModel = z.strictObject({
  id: name.describe("The model's id at the provider."),
  name: text.optional().describe("A label for people who read this file."),
  contextWindow: count.optional().describe("The most tokens that the model takes in."),
  maxTokens: count.optional().describe("The most tokens in one answer."),
  reasoning: flag.optional().describe("Whether the model reasons before it answers."),
  input: z
    .array(z.enum(["text", "image"]))
    .optional()
    .describe("What the model can read."),
  cost: z
    .strictObject({ input: usd, output: usd, cacheRead: usd.optional(), cacheWrite: usd.optional() })
    .optional()
    .describe("US dollars per million tokens."),
});

const provider = section({
  api: z.enum(MODEL_APIS).describe("The protocol that the server speaks."),
  baseUrl: template("The server's address, with /v1 for the OpenAI protocols."),
  apiKey: template('Best written as "${NAME}". `none` for a server that needs no key.'),
  headers: z.record(text, template("The header's value.")).describe("Sent with every request."),
  timeoutSeconds: seconds.describe("How long the provider may stay silent. Default 120."),
  models: z.array(listedModel).describe("What is known about its models. One that is not listed still runs."),
});
export type ProviderSection = z.output<typeof provider>;

export const modelsSchema = section({
  providers: z.record(text, provider).describe("By id. anthropic, openai, openrouter and demo are built in."),
});
export type ModelsSection = z.output<typeof modelsSchema>;

export const modelChoice = z.union([
  name,
  section({
    primary: name.describe("As provider/model."),
    fallbacks: z.array(name).describe("Tried in order when the model before fails."),
  }),
]);
export type ModelChoice = z.output<typeof modelChoice>;
