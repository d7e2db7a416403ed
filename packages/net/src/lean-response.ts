import type { IncomingMessage } from "node:http";

/** As much of a Response as grammY and the models' SDKs read. Its body can be iterated, but is no stream. */
export class LeanResponse {
  readonly url: string;
  readonly status: number;
  readonly ok: boolean;
  readonly body: AsyncIterable<Buffer>;
  readonly #message: IncomingMessage;
  #headers: Headers | undefined;

  constructor(url: string, message: IncomingMessage, signal: AbortSignal | null | undefined) {
    this.url = url;
    this.status = message.statusCode ?? 0;
    this.ok = this.status >= 200 && this.status < 300;
    this.body = chunksOf(message, signal);
    this.#message = message;
  }

  get headers(): Headers {
    const entries = Object.entries(this.#message.headers);
    this.#headers ??= new Headers(entries.map(([name, value]) => [name, String(value)]));
    return this.#headers;
  }

  async text(): Promise<string> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.body) chunks.push(chunk);
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

async function* chunksOf(message: IncomingMessage, signal: AbortSignal | null | undefined): AsyncIterable<Buffer> {
  try {
    yield* message;
  } catch (cause) {
    signal?.throwIfAborted();
    throw new TypeError("terminated", { cause });
  }
}
