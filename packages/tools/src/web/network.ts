// The two ways in which a fetch touches the network. It decides nothing.
import { lookup } from "node:dns/promises";
import { isIPv6 } from "node:net";
import type { Readable } from "node:stream";
import { Agent, ProxyAgent } from "undici";

const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; Switchyard)",
  accept: "text/markdown, text/html;q=0.9, text/plain;q=0.8, application/json;q=0.8, */*;q=0.1",
  "accept-encoding": "gzip, deflate, br",
};

export interface Route {
  url: URL;
  /** What is dialled, or asked of the proxy. The URL's name serves only for the Host header and the certificate. */
  address: string;
  proxy: string | undefined;
}

export interface Answer {
  status: number;
  header: (name: string) => string | undefined;
  body: Readable;
  close: () => Promise<void>;
}

export interface Network {
  resolve: (name: string) => Promise<string[]>;
  /** Follows no redirect. */
  get: (route: Route, signal: AbortSignal) => Promise<Answer>;
}

export const systemNetwork: Network = {
  async resolve(name) {
    const found = await lookup(name, { all: true, order: "ipv4first" });
    return found.map(({ address }) => address);
  },

  async get({ url, address, proxy }, signal) {
    const host = isIPv6(address) ? `[${address}]` : address;
    const dispatcher = proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: true }) : new Agent();
    const close = (): Promise<void> => dispatcher.destroy();
    try {
      const { statusCode, headers, body } = await dispatcher.request({
        origin: `${url.protocol}//${host}${url.port && `:${url.port}`}`,
        path: url.pathname + url.search,
        method: "GET",
        headers: { ...HEADERS, host: url.host },
        signal,
      });
      // Closing fails a body that nobody reads. One that is read gives its failure to the reader.
      body.on("error", () => {});
      return { status: statusCode, header: (name) => [headers[name]].flat().at(-1), body, close };
    } catch (error) {
      await close();
      throw error;
    }
  },
};
