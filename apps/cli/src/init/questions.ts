// The questions of the guided set-up. Like all that is not data, they go to standard error.
import { multiselect, password, select, text } from "@clack/prompts";
import type { Env } from "@switchyard/config";
import { BUILT_IN_PROVIDERS, type ChannelSetup, keyVariableOf, type ModelSetup } from "@switchyard/config/edit";
import type { ModelApi } from "@switchyard/protocol";
import { CommandError } from "../exit.ts";
import {
  CHANNELS,
  type Channel,
  defaultModelOf,
  detectProvider,
  MODEL_ID,
  MODEL_ID_REMEDY,
  OWN_PROVIDER,
  tokenVariablesOf,
} from "./options.ts";

export const SCREEN = { output: process.stderr };

const LABELS: Record<string, string> = {
  anthropic: "Anthropic",
  openai: "OpenAI",
  openrouter: "OpenRouter",
  telegram: "Telegram",
  slack: "Slack",
  discord: "Discord",
  TELEGRAM_BOT_TOKEN: "Telegram's bot token, from @BotFather",
  SLACK_BOT_TOKEN: "Slack's bot token (xoxb-…), from OAuth & Permissions",
  SLACK_APP_TOKEN: "Slack's app-level token (xapp-…), from Basic Information",
  DISCORD_BOT_TOKEN: "Discord's bot token, from the Developer Portal",
};

export async function answerTo<Answer>(question: Promise<Answer>): Promise<Exclude<Answer, symbol>> {
  const answer = await question;
  if (typeof answer === "symbol") throw new CommandError("Cancelled. Nothing was written.");
  return answer as Exclude<Answer, symbol>;
}

/** Undefined if the model is to stay as it is. After a failed test, `earlier` supplies the defaults. */
export async function askModel(
  variables: Env,
  current: string | undefined,
  earlier?: ModelSetup,
): Promise<ModelSetup | undefined> {
  const provider = await answerTo(
    select({
      ...SCREEN,
      message: "Whose model should answer?",
      initialValue: earlier?.provider ?? (current ? "" : (detectProvider(variables) ?? "anthropic")),
      options: [
        ...BUILT_IN_PROVIDERS.map(({ id }) => ({ value: id, label: LABELS[id] })),
        { value: OWN_PROVIDER, label: "Another server", hint: "Ollama, vLLM, LM Studio, a proxy" },
        { value: "", label: current ? `Keep ${current}` : "None yet: a scripted demo" },
      ],
    }),
  );
  if (!provider) return undefined;

  const defaults = earlier?.provider === provider ? earlier : undefined;
  const isOwn = provider === OWN_PROVIDER;
  const server = isOwn ? await askServer(defaults) : {};
  const id = await answerTo(
    text({
      ...SCREEN,
      message: "The model's id",
      initialValue: defaults?.id ?? defaultModelOf(provider),
      validate: (typed = "") => (MODEL_ID.test(typed.trim()) ? undefined : MODEL_ID_REMEDY),
    }),
  );
  const known = defaults?.apiKey || variables[keyVariableOf(provider)];
  const apiKey = await askSecret(isOwn && !known ? "The API key, if it needs one" : "The API key", known, isOwn);
  return { provider, id: id.trim(), ...server, apiKey };
}

async function askServer(defaults: ModelSetup | undefined): Promise<Pick<ModelSetup, "api" | "baseUrl">> {
  const baseUrl = await answerTo(
    text({
      ...SCREEN,
      message: "Its address",
      placeholder: "http://127.0.0.1:11434/v1",
      initialValue: defaults?.baseUrl,
      validate: (typed = "") =>
        /^https?:\/\/\S+$/i.test(typed.trim()) ? undefined : "Start it with http:// or https://.",
    }),
  );
  const api = await answerTo(
    select<ModelApi>({
      ...SCREEN,
      message: "The protocol that it speaks",
      initialValue: defaults?.api,
      options: [
        { value: "openai-completions", label: "OpenAI chat completions", hint: "most servers" },
        { value: "openai-responses", label: "OpenAI responses" },
        { value: "anthropic-messages", label: "Anthropic messages" },
      ],
    }),
  );
  return { api, baseUrl: baseUrl.trim() };
}

export function askChannels(variables: Env, connected: string[]): Promise<Channel[]> {
  const hasTokens = (channel: Channel): boolean => tokenVariablesOf(channel).every((name) => variables[name]);
  return answerTo(
    multiselect<Channel>({
      ...SCREEN,
      message: "Which chat apps should it be in? None is fine.",
      required: false,
      initialValues: CHANNELS.filter((channel) => hasTokens(channel) && !connected.includes(channel)),
      options: CHANNELS.map((channel) => ({
        value: channel,
        label: `${LABELS[channel]}${connected.includes(channel) ? " (set up already)" : ""}`,
      })),
    }),
  );
}

export async function askTokens(channel: Channel, known: Env): Promise<ChannelSetup["tokens"]> {
  const tokens: ChannelSetup["tokens"] = {};
  for (const name of tokenVariablesOf(channel)) tokens[name] = await askSecret(LABELS[name] ?? name, known[name]);
  return tokens;
}

async function askSecret(label: string, known: string | undefined, isOptional = false): Promise<string> {
  const typed = await answerTo(
    password({
      ...SCREEN,
      message: known ? `${label} (Enter keeps the one you gave)` : label,
      validate: (value) => (value?.trim() || known || isOptional ? undefined : "Paste it here. It is not shown."),
    }),
  );
  return (typed.trim() || (known ?? "")).trim();
}
