// Which URLs and addresses may be fetched. Pure.
import { ToolError } from "@switchyard/agent";
import ipaddr from "ipaddr.js";

/** IPv6 addresses outside this block are special or unassigned. */
const GLOBAL_IPV6 = "2000::/3";

/** The parser brings every spelling of an address, such as 0x7f.1, to one form. */
export function parseUrl(text: string, base?: URL): URL {
  if (!URL.canParse(text, base?.href)) {
    throw new ToolError("it is not a valid URL. Write it in full, such as https://example.com/page.");
  }
  const url = new URL(text, base);
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new ToolError("only URLs that begin with http:// or https:// can be fetched.");
  }
  if (url.username || url.password) throw new ToolError("the URL holds a user name or password. Leave them out.");
  url.hash = "";
  return url;
}

/** An IPv6 address loses its brackets. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function portOf(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}

export function isAllowedHost(url: URL, allowHosts: readonly string[]): boolean {
  return allowHosts.includes(url.hostname) || allowHosts.includes(`${url.hostname}:${portOf(url)}`);
}

/** Forms that wrap an IPv4 address, such as NAT64 and 6to4, are not public whatever they wrap. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  if (address.range() !== "unicast") return false;
  return address.kind() === "ipv4" || address.match(ipaddr.parseCIDR(GLOBAL_IPV6));
}
