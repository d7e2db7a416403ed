// Follows a URL to its text. Every hop is checked, and connects to the very address that passed the check.
import { STATUS_CODES } from "node:http";
import { isIP } from "node:net";
import { ToolError } from "@switchyard/agent";
import { clip, errorCode, type ProxySettings } from "@switchyard/protocol";
import { decodeBody, decompressed, readBody } from "./body.ts";
import { bareHost, isAllowedHost, isPublicAddress, parseUrl } from "./guard.ts";
import type { Answer, Network } from "./network.ts";
import { proxyFor } from "./proxy.ts";

const MAX_REDIRECTS = 5;
const MAX_ADDRESSES_TRIED = 4;
const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];
const TEXT_TYPE = /^$|^text\/|[/+](json|xml|yaml)$|\/(x-)?(javascript|ndjson|yaml|toml|sh)$/;

export interface Access {
  network: Network;
  proxy: ProxySettings;
  allowHosts: readonly string[];
  signal: AbortSignal;
}

export interface Download {
  /** After any redirects. */
  url: URL;
  isHtml: boolean;
  text: string;
  isCut: boolean;
}

/** The message of a `ToolError` from here continues "Cannot fetch x: ". */
export async function download(asked: string, access: Access): Promise<Download> {
  let url = parseUrl(asked);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
    const answer = await connect(url, access);
    try {
      const location = REDIRECTS.includes(answer.status) ? answer.header("location") : undefined;
      if (location === undefined) return await readAnswer(url, answer);
      url = redirectTarget(location, url);
    } finally {
      await answer.close();
    }
  }
  throw new ToolError(`it redirects more than ${MAX_REDIRECTS} times. It may need cookies; try another source.`);
}

function redirectTarget(location: string, from: URL): URL {
  try {
    return parseUrl(location, from);
  } catch {
    throw new ToolError("it redirects to something other than an http or https URL without credentials.");
  }
}

async function connect(url: URL, access: Access): Promise<Answer> {
  const { network, signal } = access;
  const proxy = proxyFor(url, access.proxy);
  const addresses = await permittedAddresses(url, proxy !== undefined, access);
  let failure: unknown;
  for (const address of addresses.slice(0, MAX_ADDRESSES_TRIED)) {
    signal.throwIfAborted();
    try {
      return await network.get({ url, address, proxy }, signal);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

async function permittedAddresses(url: URL, isProxied: boolean, { network, allowHosts }: Access): Promise<string[]> {
  const host = bareHost(url);
  const isAllowed = isAllowedHost(url, allowHosts);
  // There is nothing to check, and the proxy may know names that this machine does not.
  if (isAllowed && isProxied) return [host];

  const addresses = isIP(host) ? [host] : await network.resolve(host).catch(noneIfUnknown);
  if (addresses.length === 0) {
    const remedy = isProxied
      ? "Behind a proxy the gateway must still look names up itself, except those in tools.web.fetch.allowHosts."
      : "Check its spelling.";
    throw new ToolError(`no address was found for ${host}. ${remedy}`);
  }
  if (isAllowed || addresses.every(isPublicAddress)) return addresses;
  throw new ToolError(
    `it leads to ${url.host}, which is a private or reserved address, so it is refused. ` +
      "Only the operator can allow it, in tools.web.fetch.allowHosts.",
  );
}

function noneIfUnknown(error: unknown): string[] {
  if (errorCode(error) === undefined) throw error;
  return [];
}

async function readAnswer(url: URL, { status, header, body }: Answer): Promise<Download> {
  if (status >= 300) {
    const remedy = status === 429 || status >= 500 ? "Try again later." : "Check the URL, or try another source.";
    throw new ToolError(`${url.host} answered ${status} ${STATUS_CODES[status] ?? "(unknown)"}. ${remedy}`);
  }
  const contentType = header("content-type") ?? "";
  const type = contentType.replace(/;.*/, "").trim().toLowerCase();
  if (!TEXT_TYPE.test(type)) throw notText(`of the type ${JSON.stringify(clip(type, 80))}`);

  const { bytes, isCut } = await readBody(decompressed(body, header("content-encoding")));
  const text = decodeBody(bytes, contentType);
  const isHtml = type === "" ? /^\s*<(!doctype )?html/i.test(text) : /\/x?html/.test(type);
  if (!isHtml && text.includes("\0")) throw notText("binary");
  return { url, isHtml, text, isCut };
}

function notText(kind: string): ToolError {
  return new ToolError(`it is ${kind}, and only HTML, JSON, XML and other text can be read. Look for a text version.`);
}
