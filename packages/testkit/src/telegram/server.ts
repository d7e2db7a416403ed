// A stand-in for Telegram's Bot API on a loopback port. It takes JSON bodies, as grammY sends them.
import type { IncomingMessage, ServerResponse } from "node:http";
import { sendJson, serve } from "../support.ts";
import { TelegramBot } from "./bot.ts";
import { ApiRefusal, badRequest, type Params } from "./wire.ts";

export interface TelegramServer extends AsyncDisposable {
  /** The value for `apiRoot`. */
  url: string;
  /** The bot with this token, made on first use. Any other token is refused with 401. */
  bot(token: string): TelegramBot;
  bots(): TelegramBot[];
  close(): Promise<void>;
}

export async function startTelegram(): Promise<TelegramServer> {
  const bots = new Map<string, TelegramBot>();
  const server = await serve((request, body, response) => respond(bots, request, body, response));
  return {
    url: server.url,
    bot(token) {
      const bot = bots.get(token) ?? new TelegramBot(token);
      bots.set(token, bot);
      return bot;
    },
    bots: () => [...bots.values()],
    close: () => server.close(),
    [Symbol.asyncDispose]: () => server.close(),
  };
}

async function respond(
  bots: ReadonlyMap<string, TelegramBot>,
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
): Promise<void> {
  const hungUp = new AbortController();
  response.once("close", () => hungUp.abort());
  try {
    const [, token, method] = /^\/bot(\d+:[^/]+)\/(\w+)$/.exec(request.url ?? "") ?? [];
    if (!token || !method) throw new ApiRefusal({ code: 404, description: "Not Found" });
    const bot = bots.get(token);
    if (!bot) throw new ApiRefusal({ code: 401, description: "Unauthorized" });

    const answer = await bot.answer(method, parseParams(body), hungUp.signal);
    if (answer === "cut") response.destroy();
    else sendJson(response, 200, { ok: true, result: answer.result });
  } catch (error) {
    if (!(error instanceof ApiRefusal)) throw error;
    const { code, description, parameters } = error.error;
    sendJson(response, code, { ok: false, error_code: code, description, parameters });
  }
}

function parseParams(body: Buffer): Params {
  try {
    return body.length === 0 ? {} : (JSON.parse(body.toString()) as Params);
  } catch {
    throw badRequest("can't parse JSON");
  }
}
