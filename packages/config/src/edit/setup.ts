// Turns the choices made in `switchyard init` into a configuration and a `.env`, which can be tried before they are saved.
import { chmodSync, existsSync, statSync } from "node:fs";
import { type Connection, type ModelApi, RequestError } from "@switchyard/protocol";
import { decodeText, type ReadFile, readTextFile } from "../files.ts";
import { createHome, ENV_TEMPLATE, isNewHome, starterConfig } from "../first-start.ts";
import { homePaths } from "../home.ts";
import { type LoadResult, loadConfig } from "../load.ts";
import { Source } from "../read/source.ts";
import { type Env, layerVariables, readEnvFile } from "../read/variables.ts";
import { BUILT_IN_PROVIDERS, DEMO_MODEL } from "../resolve/built-in-providers.ts";
import { DISCORD_TOKEN_VARIABLE } from "../resolve/channels/discord.ts";
import { SLACK_VARIABLES } from "../resolve/channels/slack.ts";
import { TELEGRAM_TOKEN_VARIABLE } from "../resolve/channels/telegram.ts";
import { readSaved } from "./change.ts";
import { Draft } from "./draft.ts";
import { setVariables } from "./env-file.ts";
import { readForEditing, saveEdited, saveIfUnchanged } from "./save.ts";

export interface ModelSetup {
  provider: string;
  id: string;
  api?: ModelApi;
  baseUrl?: string;
  apiKey?: string;
}

export interface ChannelSetup {
  channel: Connection["channel"];
  /** By the name of their variable. */
  tokens: Record<string, string>;
  /** Of another server than the platform's. */
  address?: string;
}

export interface Setup {
  model?: ModelSetup;
  channels: ChannelSetup[];
}

export interface SetupDraft extends LoadResult {
  /** The keys and variables that have another value now. */
  replaced: string[];
  /** The variables whose value in the environment differs from the one to be saved, and would win over it. */
  overridden: string[];
  /** Throws a RequestError if a file cannot be written, or has changed since the draft was made. */
  save(): void;
}

/** The variable of each key that holds a token, and the key that names another server. */
export const CHANNEL_KEYS: Record<Connection["channel"], { tokens: Record<string, string>; address: string }> = {
  telegram: { tokens: { botToken: TELEGRAM_TOKEN_VARIABLE }, address: "apiRoot" },
  slack: { tokens: { botToken: SLACK_VARIABLES.botToken, appToken: SLACK_VARIABLES.appToken }, address: "apiUrl" },
  discord: { tokens: { token: DISCORD_TOKEN_VARIABLE }, address: "apiUrl" },
};

interface Setting {
  path: string[];
  value: string | boolean;
}

/** Values that a first start leaves in place of a choice. */
const PLACEHOLDERS: unknown[] = [undefined, null, DEMO_MODEL];

export function keyVariableOf(provider: string): string {
  const builtIn = BUILT_IN_PROVIDERS.find(({ id }) => id === provider);
  return builtIn?.keyVariable ?? `${provider.toUpperCase().replaceAll("-", "_")}_API_KEY`;
}

/** Those of the environment, over those of the home's `.env`. */
export function knownVariables(home: string, env: Env): Env {
  return Object.fromEntries(layerVariables(env, savedVariables(home)));
}

/** Reads the home and changes nothing. Throws a ConfigError for a file that cannot be edited. */
export function draftSetup(home: string, env: Env, setup: Setup): SetupDraft {
  const paths = homePaths(home);
  const isNew = isNewHome(home);
  const savedText = isNew ? "" : readSaved({ home, env }).saved;
  const savedEnv = readForEditing(paths.env);

  const secrets = variablesOf(setup, env);
  const envText = setVariables(existsSync(paths.env) ? savedEnv : ENV_TEMPLATE, secrets);
  const draft = new Draft(paths.config, isNew ? starterConfig(modelRef(setup), layerVariables(secrets)) : savedText);
  const changes = settingsOf(setup, draft).filter(({ path, value }) => draft.get(path) !== value);
  const replacedKeys = changes.filter(({ path }) => !PLACEHOLDERS.includes(draft.get(path)));
  for (const { path, value } of changes) draft.set(path, value);
  const { text } = draft;

  const drafts = new Map([
    [paths.config, text],
    [paths.env, envText],
  ]);
  const read: ReadFile = (file) => {
    const drafted = drafts.get(file);
    return drafted === undefined ? readTextFile(file) : decodeText(Buffer.from(drafted));
  };
  const differingIn = (variables: Env): string[] =>
    Object.keys(secrets).filter((name) => variables[name]?.trim() && variables[name].trim() !== secrets[name]);

  return {
    ...loadConfig({ home, env: { ...env, ...secrets } }, read),
    replaced: [...replacedKeys.map(({ path }) => path.join(".")), ...differingIn(savedVariables(home))],
    overridden: differingIn(env),
    save() {
      const conflict = new RequestError("conflict", `A file in ${home} was changed meanwhile. Run this again.`);
      if (readForEditing(paths.config) !== savedText || readForEditing(paths.env) !== savedEnv) throw conflict;
      createHome(home);
      // The secrets go first, so that a running gateway never finds a reference to one that is missing.
      if (Object.keys(secrets).length > 0) chmodSync(paths.env, statSync(paths.env).mode & 0o600);
      if (envText !== savedEnv) saveEdited(paths.env, envText);
      if (text !== savedText && !saveIfUnchanged(paths.config, savedText, text)) throw conflict;
    },
  };
}

function modelRef({ model }: Setup): string {
  return model ? `${model.provider}/${model.id}` : DEMO_MODEL;
}

function savedVariables(home: string): Env {
  return readEnvFile(new Source(homePaths(home).env, readTextFile));
}

function variablesOf({ model, channels }: Setup, env: Env): Record<string, string> {
  const variables = Object.fromEntries(channels.flatMap(({ tokens }) => Object.entries(tokens)));
  if (!model?.apiKey) return variables;
  // The key stays with the address at which it was tested.
  const addressVariable = BUILT_IN_PROVIDERS.find(({ id }) => id === model.provider)?.baseUrlVariable;
  const address = addressVariable && !model.baseUrl ? env[addressVariable]?.trim() : undefined;
  if (addressVariable && address) variables[addressVariable] = address;
  return { [keyVariableOf(model.provider)]: model.apiKey, ...variables };
}

function settingsOf(setup: Setup, draft: Draft): Setting[] {
  const settings: Setting[] = [];
  const add = (parent: string[], values: Record<string, string | boolean | undefined>): void => {
    for (const [key, value] of Object.entries(values)) {
      if (value !== undefined) settings.push({ path: [...parent, key], value });
    }
  };

  if (setup.model) {
    const { provider, api, baseUrl, apiKey } = setup.model;
    add(["models", "providers", provider], {
      api,
      baseUrl,
      apiKey: apiKey ? `\${${keyVariableOf(provider)}}` : undefined,
    });
    const chain = draft.get(["agents", "defaults", "model"]);
    // The longer form keeps its fallbacks.
    if (chain && typeof chain === "object") add(["agents", "defaults", "model"], { primary: modelRef(setup) });
    else add(["agents", "defaults"], { model: modelRef(setup) });
  }
  for (const { channel, address } of setup.channels) {
    const keys = CHANNEL_KEYS[channel];
    const references = Object.entries(keys.tokens).map(([key, variable]) => [key, `\${${variable}}`] as const);
    const enabled = draft.get(["channels", channel, "enabled"]) === "auto" ? undefined : true;
    add(["channels", channel], { enabled, ...Object.fromEntries(references), [keys.address]: address });
  }
  return settings;
}
