// What the stand-ins share: a loopback server, and waiting for a condition.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface LoopbackServer {
  url: string;
  server: Server;
  close(): Promise<void>;
}

export type Handler = (request: IncomingMessage, body: Buffer, response: ServerResponse) => Promise<void> | void;

export async function serve(handle: Handler): Promise<LoopbackServer> {
  const server = createServer((request, response) => {
    buffer(request).then(
      (body) => handle(request, body, response),
      // The client was killed in mid-request, which tests do on purpose.
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    server,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

type Truthy<Value> = Exclude<Value, false | 0 | "" | null | undefined>;

/** Polls until `check` gives something truthy. The deadline is generous: it ends a failing test, and times nothing. */
export async function eventually<Value>(
  what: string,
  check: () => Value | Promise<Value>,
  deadlineMs = 30_000,
): Promise<Truthy<Value>> {
  const deadline = Date.now() + deadlineMs;
  for (let looks = 0; ; looks += 1) {
    const value = await check();
    if (value) return value as Truthy<Value>;
    if (Date.now() > deadline) throw new Error(`Waited ${deadlineMs / 1000} s for ${what}`);
    // A look may cost the gateway some work, which a long wait should not take from it.
    await sleep(Math.min(10 + looks * 2, 50));
  }
}

/** A promise that a test resolves when it chooses, to hold a stand-in at an exact point. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
