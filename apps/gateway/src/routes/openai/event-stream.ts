import type { ServerResponse } from "node:http";

const KEEP_ALIVE_MS = 15_000;

/** Server-sent events, with comments in between so that no proxy takes a long tool call for a dead connection. */
export class EventStream {
  readonly #response: ServerResponse;
  readonly #keepAlive: NodeJS.Timeout;

  constructor(response: ServerResponse, keepAliveMs = KEEP_ALIVE_MS) {
    this.#response = response;
    response.writeHead(200, {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    });
    this.#keepAlive = setInterval(() => response.write(": working\n\n"), keepAliveMs);
  }

  send(data: object): void {
    this.#response.write(`data: ${JSON.stringify(data)}\n\n`);
  }

  end(): void {
    clearInterval(this.#keepAlive);
    this.#response.end("data: [DONE]\n\n");
  }
}
