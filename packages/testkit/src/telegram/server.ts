// A stand-in for Telegram's Bot API on a loopback port.
import type { IncomingMessage, ServerResponse } from "node:http";
import { sendJson, serve } from "../support.ts";
import { TelegramBot } from "./bot.ts";
import { parseParams } from "./params.ts";
import { ApiRefusal } from "./wire.ts";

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
  const close = (): Promise<void> => {
    for (const bot of bots.values()) bot.webhook.remove();
    return server.close();
  };
  return {
    url: server.url,
    bot(token) {
      const bot = bots.get(token) ?? new TelegramBot(token);
      bots.set(token, bot);
      return bot;
    },
    bots: () => [...bots.values()],
    close,
    [Symbol.asyncDispose]: close,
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
    const [, fileToken = "", path] = /^\/file\/bot([^/]+)\/(.+)$/.exec(request.url ?? "") ?? [];
    const file = path && bots.get(fileToken)?.files.read(path);
    if (file) {
      response.writeHead(200, { "content-type": "application/octet-stream" }).end(file);
      return;
    }

    const [, token, method] = /^\/bot(\d+:[^/]+)\/(\w+)$/.exec(request.url ?? "") ?? [];
    if (!token || !method) throw new ApiRefusal({ code: 404, description: "Not Found" });
    const bot = bots.get(token);
    if (!bot) throw new ApiRefusal({ code: 401, description: "Unauthorized" });

    const answer = await bot.answer(method, parseParams(request.headers["content-type"], body), hungUp.signal);
    if (answer === "cut") response.destroy();
    else sendJson(response, 200, { ok: true, result: answer.result });
  } catch (error) {
    if (!(error instanceof ApiRefusal)) throw error;
    const { code, description, parameters } = error.error;
    sendJson(response, code, { ok: false, error_code: code, description, parameters });
  }
}
