// A Bot API for any number of bots that keeps nothing, so that it costs little and a long run does not grow it.
import type { ServerResponse } from "node:http";
import { listen, sendJson } from "./http.ts";

const UPDATES_PER_POLL = 100;
const SENDS = /^(send|edit)(Rich)?Message(Text)?$/;

interface Bot {
  updates: { update_id: number; message: object }[];
  /** Answers the poll that is waiting. */
  wake?: () => void;
}

interface Params {
  offset?: number;
  timeout?: number;
  chat_id?: number | string;
  text?: string;
}

export const tokenOf = (botId: number) => `${botId}:bench-token-of-no-real-bot`;

export async function startTelegram() {
  const bots = new Map<number, Bot>();
  const awaited = new Map<number, { chatId: number; resolve: (at: number) => void }>();
  let onPoll: ((at: number) => void) | undefined;
  let serial = 0;
  let sentId = 1e9;

  function botOf(id: number) {
    if (!bots.has(id)) bots.set(id, { updates: [] });
    return bots.get(id)!;
  }

  function poll(bot: Bot, { offset = 0, timeout = 0 }: Params, response: ServerResponse) {
    onPoll?.(performance.now());
    bot.updates = bot.updates.filter((update) => update.update_id >= offset);
    const answer = () => {
      forget();
      sendJson(response, { ok: true, result: bot.updates.slice(0, UPDATES_PER_POLL) });
    };
    const timer = setTimeout(answer, timeout * 1000);
    const forget = () => {
      clearTimeout(timer);
      if (bot.wake === answer) bot.wake = undefined;
    };
    response.once("close", forget);
    if (bot.updates.length > 0) answer();
    else bot.wake = answer;
  }

  function resultOf(method: string, botId: number, params: Params, body: string) {
    const chat = { id: Number(params.chat_id), type: "private" };
    if (method === "getMe") return { id: botId, is_bot: true, first_name: "Bench", username: `bench${botId}_bot` };
    if (method === "getWebhookInfo") return { url: "", pending_update_count: 0 };
    if (method === "getMyCommands") return [];
    if (method === "getChat") return chat;
    if (!SENDS.test(method)) return true;
    const number = Number(/answer(\d+)/.exec(body)?.[1]);
    const waiting = awaited.get(number);
    if (waiting?.chatId === chat.id) {
      awaited.delete(number);
      waiting.resolve(performance.now());
    }
    return { message_id: ++sentId, date: seconds(), chat, text: params.text };
  }

  const server = await listen((path, body, response) => {
    const [, id, method = ""] = /^\/bot(\d+)[^/]*\/(\w+)/.exec(path) ?? [];
    const params: Params = body.startsWith("{") ? JSON.parse(body) : {};
    if (method === "getUpdates") poll(botOf(Number(id)), params, response);
    else sendJson(response, { ok: true, result: resultOf(method, Number(id), params, body) });
  });

  return {
    ...server,
    /** When the next poll arrives. */
    nextPoll: () => new Promise<number>((resolve) => (onPoll = resolve)),
    waitingBots: () => [...bots.values()].filter((bot) => bot.wake).length,
    unanswered: () => awaited.size,
    /** Offers a message, and gives the milliseconds until its own answer is sent to its own chat. */
    async ask(botId: number, chatId: number) {
      const number = ++serial;
      const from = { id: chatId, is_bot: false, first_name: "Ada" };
      const chat = { id: chatId, type: "private", first_name: "Ada" };
      const message = { message_id: number, date: seconds(), from, chat, text: `question${number}` };
      const answered = new Promise<number>((resolve) => awaited.set(number, { chatId, resolve }));
      const bot = botOf(botId);
      const began = performance.now();
      bot.updates.push({ update_id: number, message });
      // Messages that are offered together arrive together.
      queueMicrotask(() => bot.wake?.());
      return (await answered) - began;
    },
  };
}

const seconds = () => Math.floor(Date.now() / 1000);
