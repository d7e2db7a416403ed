// The set-up that flags and variables describe.
import type { Env } from "@switchyard/config";
import {
  BUILT_IN_PROVIDERS,
  CHANNEL_KEYS,
  type ChannelSetup,
  keyVariableOf,
  type ModelSetup,
} from "@switchyard/config/edit";
import type { ModelApi } from "@switchyard/protocol";
import { CommandError, EXIT } from "../exit.ts";

export interface InitOptions {
  provider?: string;
  model?: string;
  baseUrl?: string;
  api?: ModelApi;
  apiKey?: string;
  telegramToken?: string;
  telegramApiRoot?: string;
  slackBotToken?: string;
  slackAppToken?: string;
  slackApiUrl?: string;
  discordToken?: string;
  discordApiUrl?: string;
  skipTests?: boolean;
  replace?: boolean;
  yes?: boolean;
  json?: boolean;
}

export type Channel = ChannelSetup["channel"];
export const CHANNELS: readonly Channel[] = ["telegram", "slack", "discord"];

/** The id of a provider that is known only by its address. */
export const OWN_PROVIDER = "custom";

/** It becomes a plain YAML value, and providers' ids need no more. */
export const MODEL_ID = /^[\w@][\w.:/@+-]{0,199}(?<!:)$/;
export const MODEL_ID_REMEDY = "Give the id as the provider lists it, without spaces.";

export function defaultModelOf(provider: string): string | undefined {
  return BUILT_IN_PROVIDERS.find(({ id }) => id === provider)?.defaultModel.slice(provider.length + 1);
}

export function detectProvider(variables: Env): string | undefined {
  return BUILT_IN_PROVIDERS.find(({ keyVariable }) => variables[keyVariable])?.id;
}

/** The variables, with the tokens of the flags in place of theirs. */
export function withTokenFlags(options: InitOptions, variables: Env): Env {
  const flagged = Object.entries({
    TELEGRAM_BOT_TOKEN: options.telegramToken,
    SLACK_BOT_TOKEN: options.slackBotToken,
    SLACK_APP_TOKEN: options.slackAppToken,
    DISCORD_BOT_TOKEN: options.discordToken,
  }).filter(([, token]) => token !== undefined);
  const blank = flagged.find(([, token]) => !token?.trim());
  if (blank) throw usage(`The flag for ${blank[0]} is empty. Give it a token, or leave it out.`);
  return { ...variables, ...Object.fromEntries(flagged) };
}

export function addressOf(channel: Channel, options: InitOptions): string | undefined {
  return { telegram: options.telegramApiRoot, slack: options.slackApiUrl, discord: options.discordApiUrl }[channel];
}

export function tokenVariablesOf(channel: Channel): string[] {
  return Object.values(CHANNEL_KEYS[channel].tokens);
}

/** Without a flag about the model, only a home that lacks one gets one: that of the first key that is set. */
export function modelFrom(options: InitOptions, variables: Env, lacksModel: boolean): ModelSetup | undefined {
  const { model, baseUrl, api, apiKey } = options;
  const isAskedFor = [options.provider, model, baseUrl, api, apiKey].some((value) => value !== undefined);
  const [prefix, ...rest] = model?.split("/") ?? [];
  const explicit = options.provider ?? (baseUrl ? OWN_PROVIDER : undefined);
  // Where the provider is clear already, a slash is part of the model's id.
  const hasPrefix = explicit === undefined && rest.length > 0;
  const named = hasPrefix ? prefix : explicit;
  // A key that came without a provider must not be sent to one that was guessed.
  const provider = named?.toLowerCase() ?? (lacksModel && apiKey === undefined ? detectProvider(variables) : undefined);
  if (!provider && !isAskedFor) return undefined;
  if (!provider) throw usage("Say whose model it is, with --provider or --base-url.");
  if (!/^[a-z][a-z\d-]{0,63}$/.test(provider)) throw usage("Name the provider with letters, digits and dashes.");

  const id = (hasPrefix ? rest.join("/") : model) ?? defaultModelOf(provider);
  if (!id) throw usage(`Name a model of ${provider} with --model.`);
  if (!MODEL_ID.test(id)) throw usage(`--model is not a model's id. ${MODEL_ID_REMEDY}`);

  const variable = keyVariableOf(provider);
  const key = (apiKey ?? variables[variable])?.trim();
  if (!key && lacksModel && defaultModelOf(provider)) {
    throw usage(`${provider} needs a key. Set ${variable}, or give --api-key.`);
  }
  return { provider, id, api, baseUrl, apiKey: key };
}

/** Those with a token among `given`. Their other tokens may come from `variables`. */
export function channelsFrom(options: InitOptions, given: Env, variables: Env): ChannelSetup[] {
  return CHANNELS.flatMap((channel) => {
    const names = tokenVariablesOf(channel);
    const address = addressOf(channel, options);
    if (address === undefined && !names.some((name) => given[name]?.trim())) return [];
    const tokens = Object.fromEntries(names.map((name) => [name, variables[name]?.trim() ?? ""]));
    const missing = names.find((name) => !tokens[name]);
    if (missing) throw usage(`${channel} needs ${missing} as well. Set it, or give its flag.`);
    return { channel, tokens, address };
  });
}

function usage(message: string): CommandError {
  return new CommandError(message, EXIT.usage);
}
