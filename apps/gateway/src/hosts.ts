// Any page in the operator's browser can reach this port, directly or through a name that it points here.
// The Origin and Host headers tell such requests from the console's own.
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";

/** An address cannot be pointed elsewhere, and neither can localhost. Any other name must be listed. */
export function isAllowedHost(host: string | undefined, allowedHosts: readonly string[]): boolean {
  const url = parse(`http://${host}`);
  if (!host || !url) return false;
  return (
    url.hostname === "localhost" || isIP(url.hostname.replace(/^\[|\]$/g, "")) !== 0 || isListed(url, allowedHosts)
  );
}

/** A proxy may rewrite Host, so a page served under a listed name counts as our own too. */
export function isOwnOrigin({ origin, host }: IncomingHttpHeaders, allowedHosts: readonly string[]): boolean {
  if (origin === undefined) return true;
  const url = parse(origin);
  if (!url || !/^https?:$/.test(url.protocol)) return false;
  return url.host === host?.toLowerCase() || allowedHosts.includes(url.host);
}

function isListed({ host, hostname }: URL, allowedHosts: readonly string[]): boolean {
  return allowedHosts.includes(host) || allowedHosts.includes(hostname);
}

function parse(address: string): URL | undefined {
  return URL.canParse(address) ? new URL(address) : undefined;
}
