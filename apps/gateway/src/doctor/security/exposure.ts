// Who can reach the gateway, and where its secrets can be had.
import { join } from "node:path";
import { type Config, homePaths, readTextFile } from "@switchyard/config";
import { writtenSecrets } from "@switchyard/config/written-secrets";
import { type Finding, STRONG_SECRET_CHARS } from "@switchyard/protocol";
import { reporterFor } from "../check.ts";
import { modelsInUse } from "../models.ts";
import { listOf, shortPath } from "../wording.ts";

const report = reporterFor("security");

const LOOPBACK = /^(127\.|::1$|::ffff:127\.)/i;
/** Private addresses, a tailnet's among them, and names that only a local network resolves. */
const NEARBY =
  /^(127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)[\d.]+$|^\[(::1\]|f[cd])|^[^.[]+$|\.(local|localhost|internal|lan|svc|home\.arpa|ts\.net)$/;
const FEWEST_DISTINCT_CHARS = 6;

export function exposureRisks(config: Config): Finding[] {
  return [...openBind(config), ...weakTokens(config), ...secretsInFiles(config), ...modelsWithoutTls(config)];
}

function openBind({ gateway: { host } }: Config): Finding[] {
  if (LOOPBACK.test(host)) return [];
  return [
    report.warning(
      "gateway.bind",
      `The gateway listens on ${host} without TLS, so other machines can reach it and tokens travel in the clear.`,
      "Use loopback with an SSH tunnel or a TLS proxy. In a container, publish the port on 127.0.0.1 only.",
    ),
  ];
}

/** The configuration's own warnings cover the secrets of `hooks`. */
function weakTokens({ home, gateway, accounts }: Config): Finding[] {
  const saved = readTextFile(homePaths(home).token);
  const tokens = new Map([["gateway.auth.readToken", gateway.readToken]]);
  if (gateway.token) tokens.set("gateway.auth.token", gateway.token);
  else if (saved.kind === "text") tokens.set(shortPath(home, homePaths(home).token), saved.text.trim());
  for (const { connection, access } of accounts) {
    if (connection.channel === "telegram") tokens.set(`${access.setting}.webhookSecret`, connection.webhook?.secret);
  }

  const remedy = `Use ${STRONG_SECRET_CHARS} or more random characters, as "openssl rand -hex 32" prints.`;
  return [...tokens]
    .filter(([, token]) => token && (token.length < STRONG_SECRET_CHARS || new Set(token).size < FEWEST_DISTINCT_CHARS))
    .map(([subject]) => report.warning(subject, "It is short or plain enough to guess.", remedy));
}

function secretsInFiles({ home, agents }: Config): Finding[] {
  const files = [homePaths(home).config, ...[...agents.values()].map(({ agentDir }) => join(agentDir, "models.yaml"))];
  return files.flatMap((file) => {
    const content = readTextFile(file);
    const secrets = content.kind === "text" ? writtenSecrets(content.text) : [];
    if (secrets.length === 0) return [];
    const places = listOf(secrets.map(({ key, line }) => `${key} (line ${line})`));
    return report.warning(
      shortPath(home, file),
      `Secrets are written out, and go wherever the file is copied or shown: ${places}.`,
      "Move each to the .env file beside it as NAME=value, and write ${NAME} in its place.",
    );
  });
}

function modelsWithoutTls(config: Config): Finding[] {
  const exposed = modelsInUse(config)
    .map(({ model }) => model.provider)
    .filter(({ baseUrl }) => baseUrl.startsWith("http:") && !NEARBY.test(new URL(baseUrl).hostname));
  return [...new Set(exposed.map(({ id }) => id))].map((id) =>
    report.warning(
      `models.providers.${id}.baseUrl`,
      "Conversations, and any key, go to another network without TLS.",
      "Use an https address.",
    ),
  );
}
