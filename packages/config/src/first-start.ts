// Writes a configuration into a home that has none.
import { existsSync, lstatSync } from "node:fs";
import { createPrivateFile, readTextFile, replacePrivateFile } from "./files.ts";
import { createPrivateFolder, homePaths } from "./home.ts";
import { Source } from "./read/source.ts";
import { type Env, layerVariables, readEnvFile, type Variables } from "./read/variables.ts";
import { BUILT_IN_PROVIDERS, DEMO_MODEL, detectModel } from "./resolve/built-in-providers.ts";
import { DISCORD_TOKEN_VARIABLE } from "./resolve/channels/discord.ts";
import { SLACK_VARIABLES } from "./resolve/channels/slack.ts";
import { TELEGRAM_TOKEN_VARIABLE } from "./resolve/channels/telegram.ts";
import { DEFAULT_PORT } from "./resolve/gateway.ts";
import { renderJsonSchema } from "./schema/json-schema.ts";

export interface FirstStart {
  file: string;
  /** As `provider/model`. */
  model: string;
  /** Those whose token was found. */
  channels: string[];
}

interface StarterChannel {
  name: string;
  /** The variable of each key that it needs. */
  secrets: Record<string, string>;
  mode?: string;
  isFound: boolean;
}

export const ENV_TEMPLATE = `# Secrets for Switchyard. Remove the # before a name, fill in the value and save; no restart is needed.
# A variable that is exported in the gateway's environment wins over this file.

${BUILT_IN_PROVIDERS.map((provider) => `# ${provider.keyVariable}=`).join("\n")}
# ${TELEGRAM_TOKEN_VARIABLE}=
# ${SLACK_VARIABLES.botToken}=
# ${SLACK_VARIABLES.appToken}=
# ${DISCORD_TOKEN_VARIABLE}=
`;

/** False if the home has a configuration, or the last good copy of one that went missing. */
export function isNewHome(home: string): boolean {
  const { config, lastGood } = homePaths(home);
  // A link whose target is missing is still the operator's configuration.
  return !lstatSync(config, { throwIfNoEntry: false }) && !existsSync(lastGood);
}

/** All but the configuration itself. A `.env` that is there stays. */
export function createHome(home: string): void {
  const paths = homePaths(home);
  createPrivateFolder(home);
  createPrivateFile(paths.env, ENV_TEMPLATE);
  replacePrivateFile(paths.schema, renderJsonSchema());
}

/** Undefined unless the home is new. */
export function prepareHome(home: string, env: Env): FirstStart | undefined {
  if (!isNewHome(home)) return undefined;
  const paths = homePaths(home);
  const variables = layerVariables(env, readEnvFile(new Source(paths.env, readTextFile)));
  const model = detectModel((name) => variables.has(name));

  createHome(home);
  if (!createPrivateFile(paths.config, starterConfig(model, variables))) return undefined;
  const found = starterChannels(variables).filter(({ isFound }) => isFound);
  return { file: paths.config, model, channels: found.map(({ name }) => name) };
}

function starterChannels(variables: Variables): StarterChannel[] {
  const { botToken, appToken, signingSecret } = SLACK_VARIABLES;
  const usesHttp = variables.has(botToken) && variables.has(signingSecret) && !variables.has(appToken);
  const channels: Omit<StarterChannel, "isFound">[] = [
    { name: "telegram", secrets: { botToken: TELEGRAM_TOKEN_VARIABLE } },
    usesHttp
      ? { name: "slack", secrets: { botToken, signingSecret }, mode: "http" }
      : { name: "slack", secrets: { botToken, appToken } },
    { name: "discord", secrets: { token: DISCORD_TOKEN_VARIABLE } },
  ];
  return channels.map((channel) => ({
    ...channel,
    isFound: Object.values(channel.secrets).every((variable) => variables.has(variable)),
  }));
}

function channelLines({ name, secrets, mode, isFound }: StarterChannel): string {
  const lines = [
    `enabled: ${isFound ? "true" : `auto # on as soon as you set ${Object.values(secrets).join(" and ")}`}`,
    ...(mode ? [`mode: ${mode}`] : []),
    ...Object.entries(secrets).map(([key, variable]) => `${key}: "\${${variable}}"`),
    "dmPolicy: pairing",
  ];
  return [`  ${name}:`, ...lines].join("\n    ");
}

/**
 * What was found is written down, so that a later start without its variable says what is missing. What was not found
 * is left open, so that adding the variable is enough.
 */
export function starterConfig(model: string, variables: Variables): string {
  const keyVariables = BUILT_IN_PROVIDERS.map((provider) => provider.keyVariable).join(", ");
  const modelLines =
    model === DEMO_MODEL
      ? `# Until you choose a model, the first of these that is set decides, and with none a scripted demo answers:
    # ${keyVariables}.
    # model: ${detectModel(() => true)}`
      : `# As provider/model. The built-in providers read ${keyVariables}.
    model: ${model}`;

  return `# yaml-language-server: $schema=./switchyard.schema.json
#
# Switchyard's configuration. Saving applies it; \`switchyard config check\` tests it.
# Secrets belong in the .env file beside this one, and are written here as "\${NAME}".

gateway:
  # port: ${DEFAULT_PORT} # on loopback unless you set bind; the token is in gateway.token

agents:
  defaults:
    ${modelLines}
  list:
    - id: main
      default: true
    # - id: ops
    #   description: Deploys and incidents

# Messages go to the default agent unless a binding says otherwise. \`switchyard route\` shows which one wins.
bindings:
  # - agentId: ops
  #   match: { channel: telegram, peer: { kind: direct, id: "1001" } }

# Under dmPolicy pairing a stranger gets a code, which you approve with \`switchyard pairing approve\`.
# A group is ignored until it is listed: under groups (Telegram), channels (Slack) or guilds (Discord).
channels:
${starterChannels(variables).map(channelLines).join("\n")}
`;
}
