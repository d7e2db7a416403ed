// The SDK's socket cannot be given a proxy. It connects to this loopback relay instead, which can.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { ProxySettings } from "@switchyard/protocol";

export interface Tunnel {
  /** The address that leads to the socket at `url`. It replaces the one given before. */
  addressOf(url: string): string;
  close(): Promise<void>;
}

export async function openTunnel({ http = "", https = "", noProxy = "" }: ProxySettings): Promise<Tunnel> {
  if (!http && !https) return { addressOf: (url) => url, close: async () => {} };

  // The class that the gateway gives fetch, so that both read NO_PROXY alike.
  const { EnvHttpProxyAgent } = await import("undici");
  const agent = new EnvHttpProxyAgent({ httpProxy: withScheme(http), httpsProxy: withScheme(https), noProxy });
  const sockets = new Set<Duplex>();
  const secretPath = `/${randomUUID()}`;
  let target = "";

  function track(socket: Duplex): void {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => sockets.delete(socket));
  }

  async function relay(request: IncomingMessage, near: Duplex): Promise<void> {
    const [path, query = ""] = (request.url ?? "").split("?");
    if (path !== secretPath) throw new Error("Not the SDK's socket");
    const { origin, pathname } = new URL(target.replace(/^ws/, "http"));
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => name.startsWith("sec-")));
    const options = { origin, path: `${pathname}?${query}`, protocol: "websocket", headers };
    const { socket: far, headers: answer } = await agent.upgrade(options);
    track(far);
    const lines = Object.entries(answer).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    near.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
    pipeline(near, far, near, () => far.destroy());
  }

  const server = createServer((_request, response) => response.writeHead(404).end());
  server.on("connection", track);
  server.on("upgrade", (request, near) => {
    relay(request, near).catch(() => near.end("HTTP/1.1 502 Bad Gateway\r\n\r\n"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    addressOf(url) {
      target = url;
      return `ws://127.0.0.1:${(server.address() as AddressInfo).port}${secretPath}`;
    },
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await agent.destroy();
    },
  };
}

function withScheme(proxy: string): string {
  return proxy === "" || proxy.includes("://") ? proxy : `http://${proxy}`;
}
