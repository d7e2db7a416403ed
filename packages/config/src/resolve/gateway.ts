// Where the gateway listens, under which names, and for which tokens.
import { isIP } from "node:net";
import type { Config } from "../config.ts";
import { expand, reportUnset } from "../read/variables.ts";
import type { GatewaySection } from "../schema/config.ts";
import type { Context } from "./context.ts";

export const DEFAULT_PORT = 18_790;
const PORT_VARIABLE = "SWITCHYARD_PORT";
const BIND_VARIABLE = "SWITCHYARD_BIND";
const HOSTS_VARIABLE = "SWITCHYARD_ALLOWED_HOSTS";
const TOKEN_VARIABLE = "SWITCHYARD_TOKEN";

const LOOPBACK = "127.0.0.1";
const EVERY_INTERFACE = "0.0.0.0";
const BIND_REMEDY = "Write loopback, lan, or an IP address of this machine.";
const HOST_REMEDY = "Write a name such as yard.example.com or yard.example.com:8443. Wildcards are not supported.";

export function resolveGateway(section: GatewaySection, context: Context): Config["gateway"] {
  const { auth = {} } = section;
  const token = resolveToken(auth.token, "token", context) ?? tokenFromVariable(context);
  const readToken = resolveToken(auth.readToken, "readToken", context);
  if (readToken && readToken === token) {
    const message = "This is also the admin token, so it would allow every change.";
    context.source.error(["gateway", "auth", "readToken"], message, "Give it a value of its own.");
  }
  return {
    port: section.port ?? portFromVariable(context),
    host: resolveHost(section, context),
    allowedHosts: resolveAllowedHosts(section.allowedHosts ?? [], context),
    token,
    readToken,
  };
}

function portFromVariable({ source, variables }: Context): number {
  const port = Number(variables.get(PORT_VARIABLE) ?? DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    source.error(["gateway", "port"], `${PORT_VARIABLE} is not a port.`, "Set it to a whole number from 0 to 65535.");
  }
  return port;
}

function resolveHost({ bind, customBindHost }: GatewaySection, { source, variables }: Context): string {
  const choice = (bind ?? variables.get(BIND_VARIABLE) ?? "loopback").trim().toLowerCase();
  const customPath = ["gateway", "customBindHost"];
  if (choice === "custom") {
    const address = readAddress(customBindHost ?? "");
    if (!address) {
      source.error(customPath, "bind: custom needs an address here.", "Write an IP address of this machine.");
    }
    return address ?? LOOPBACK;
  }
  if (customBindHost) source.warn(customPath, "This has no effect without bind: custom.", "Set that, or remove this.");
  if (choice === "loopback" || choice === "localhost") return LOOPBACK;
  if (choice === "lan" || choice === "all") return EVERY_INTERFACE;

  const address = readAddress(choice);
  if (address) return address;
  const path = ["gateway", "bind"];
  const subject = bind === undefined ? BIND_VARIABLE : "This";
  if (choice === "tailnet") {
    const remedy = "Write the address that `tailscale ip -4` prints.";
    source.error(path, `${subject} asks for the tailnet's address, which Switchyard does not look up.`, remedy);
  } else if (choice === "auto") {
    source.error(path, `${subject} leaves it open who can reach the gateway.`, BIND_REMEDY);
  } else {
    source.error(path, `${subject} is not an address to listen on.`, BIND_REMEDY);
  }
  return LOOPBACK;
}

function readAddress(written: string): string | undefined {
  const address = written.replace(/^\[(.*)\]$/, "$1");
  return isIP(address) ? address : undefined;
}

function resolveAllowedHosts(listed: string[], { source, variables }: Context): string[] {
  const path = ["gateway", "allowedHosts"];
  const hosts = new Set<string>();
  for (const [index, written] of listed.entries()) {
    const host = readHost(written);
    if (host) hosts.add(host);
    else source.error([...path, index], "This is not a host name.", HOST_REMEDY);
  }
  for (const written of variables.get(HOSTS_VARIABLE)?.match(/[^\s,]+/g) ?? []) {
    const host = readHost(written);
    if (host) hosts.add(host);
    else source.error(path, `${HOSTS_VARIABLE} holds something that is not a host name.`, HOST_REMEDY);
  }
  return [...hosts];
}

/** In the form that a browser sends as `Host`. */
function readHost(written: string): string | undefined {
  const bare = isIP(written) === 6 ? `[${written}]` : written;
  const address = /^(https?|wss?):\/\//i.test(bare) ? bare : `http://${bare}`;
  if (address.split("://").length > 2 || !URL.canParse(address)) return undefined;
  const { host } = new URL(address);
  return /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/.test(host) ? host : undefined;
}

function resolveToken(template: string | undefined, key: "token" | "readToken", context: Context): string | undefined {
  if (template === undefined) return undefined;
  const { source, variables, envFile, secrets } = context;
  const path = ["gateway", "auth", key];
  const { text, unset } = expand(template, (name) => variables.get(name));
  const token = text.trim();
  reportUnset(source, path, unset, envFile);
  if (!token && unset.length === 0) {
    const remedy = key === "token" ? "Remove the key to have one generated." : "Fill it in, or remove the key.";
    source.error(path, "The token is blank.", remedy);
  }
  secrets.add(token);
  return token;
}

function tokenFromVariable({ variables, secrets }: Context): string | undefined {
  const token = variables.get(TOKEN_VARIABLE)?.trim();
  if (token) secrets.add(token);
  return token;
}
