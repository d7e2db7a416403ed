// How an MCP server is reached: as a program to start, or at an address.
import { unescape } from "node:querystring";
import type { McpServerSettings } from "@switchyard/protocol";
import { resolvePath } from "../home.ts";
import { HEADER_NAME, HEADER_VALUE } from "../schema/fields.ts";
import type { ServerSection } from "../schema/mcp.ts";
import { mayBeCredential, SECRET_HEADER } from "../secrets/names.ts";
import type { Context } from "./context.ts";
import { fillIn, type Owner, resolveProgram } from "./tool-values.ts";

/** Some hosted servers take their key as a piece of the address. */
const KEY_IN_ADDRESS = /(?<=[/=])(?=[\w-]*\d)[\w-]{20,}/g;

type Transport = McpServerSettings["transport"];

export function resolveTransport(section: ServerSection, owner: Owner, context: Context): Transport | undefined {
  const { source } = context;
  const { command, url } = section;
  const path = source.pathOf(section);
  if (Boolean(command) === Boolean(url)) {
    const remedy = "Set command for a program to start, or url for a server that is running.";
    source.error([...path, "command"], "A server needs one of command and url.", remedy);
    return undefined;
  }

  const kind = section.transport ?? section.type;
  if (kind && (kind === "stdio") !== Boolean(command)) {
    const message = `${kind} does not go with ${command ? "command" : "url"}.`;
    source.error([...path, section.transport ? "transport" : "type"], message, "Remove this key.");
  }
  for (const key of command ? (["headers"] as const) : (["args", "env", "cwd"] as const)) {
    if (section[key] === undefined) continue;
    source.warn([...path, key], `This key has no effect beside ${command ? "command" : "url"}.`, "Remove it.");
  }

  if (command) {
    const cwd = section.cwd && resolvePath(section.cwd, context.home, context.env);
    return { kind: "stdio", ...resolveProgram(section, path, owner, context), cwd };
  }
  const endpoint = resolveEndpoint(section, owner, context);
  return endpoint && { kind: kind === "sse" ? "sse" : "streamable-http", ...endpoint };
}

function resolveEndpoint(
  section: ServerSection,
  owner: Owner,
  context: Context,
): { url: string; headers: Record<string, string> } | undefined {
  const { source, secrets } = context;
  const path = [...source.pathOf(section), "url"];
  const headers = resolveHeaders(section, owner, context);
  const address = fillIn(section.url ?? "", path, owner, context).trim();
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    source.error(path, "This gives no usable address.", "Write an address that starts with http:// or https://.");
    return undefined;
  }

  const url = new URL(address);
  for (const key of (url.pathname + url.search).match(KEY_IN_ADDRESS) ?? []) secrets.add(key);
  if (!url.username && !url.password) return { url: address, headers };
  // fetch refuses an address with a login in it, so the login travels as the header that it stands for.
  const login = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString("base64");
  secrets.add(login).add(unescape(url.password || url.username));
  if (Object.keys(headers).some((name) => name.toLowerCase() === "authorization")) {
    source.error(path, "The address holds a login, and an Authorization header is set too.", "Keep one of the two.");
  }
  url.username = "";
  url.password = "";
  return { url: url.href, headers: { ...headers, Authorization: `Basic ${login}` } };
}

function resolveHeaders(section: ServerSection, owner: Owner, context: Context): Record<string, string> {
  const { source, secrets } = context;
  const entries = Object.entries(section.headers ?? {}).map(([name, template]): [string, string] => {
    const path = [...source.pathOf(section), "headers", name];
    const value = fillIn(template, path, owner, context).trim();
    if (!HEADER_NAME.test(name)) source.error(path, "This is not a header name.", "Use letters, digits and dashes.");
    if (!HEADER_VALUE.test(value)) {
      const message = "This header holds a line break or a character outside ASCII.";
      source.error(path, message, "Copy it again, without anything around it.");
    }
    // A server may quote the credential without its scheme.
    if (SECRET_HEADER.test(name) || mayBeCredential(value)) secrets.add(value).add(value.replace(/^\w+ +/, ""));
    return [name, value];
  });
  return Object.fromEntries(entries);
}
