// The proxy is chosen by a URL's name, since what is then dialled is an address.
import type { ProxySettings } from "@switchyard/protocol";
import { bareHost, portOf } from "./guard.ts";

export function proxyFor(url: URL, { http, https, noProxy = "" }: ProxySettings): string | undefined {
  const proxy = (url.protocol === "https:" && https) || http;
  const exceptions = noProxy.toLowerCase().split(/[,\s]+/);
  if (!proxy || exceptions.some((entry) => covers(entry, url))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

function covers(entry: string, url: URL): boolean {
  if (entry === "*" || entry === bareHost(url)) return true;
  const domain = entry.replace(/^\*?\./, "");
  const names = [url.hostname, `${url.hostname}:${portOf(url)}`];
  return domain !== "" && names.some((name) => name === domain || name.endsWith(`.${domain}`));
}
