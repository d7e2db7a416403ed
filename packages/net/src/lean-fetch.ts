// A turn posts JSON three times. Node's fetch takes twice the CPU of node:http for that, keeps two more copies of the
// body, and compiles a parser at its first use. So this does the plain case, and leaves every other to fetch.
import type { ClientRequest, IncomingMessage } from "node:http";
import { LeanResponse } from "./lean-response.ts";
import { isProxied } from "./proxy.ts";

const CONNECT_MS = 10_000;
/** Not 303, which says that the post has been dealt with. */
const REDIRECTS = [301, 302, 307, 308];
const USUAL_HEADERS = { accept: "*/*", "accept-encoding": "identity", "user-agent": "node" };

/** Fails as fetch does. Of a response it has only what `LeanResponse` has. */
export async function leanFetch(target: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { method, body } = init;
  const isPlain = typeof target === "string" && method === "POST" && typeof body === "string";
  if (!isPlain || isProxied()) return fetch(target, init);

  const message = await post(target, body, init).catch((cause: unknown) => {
    init.signal?.throwIfAborted();
    throw new TypeError("fetch failed", { cause });
  });
  if (!REDIRECTS.includes(message.statusCode ?? 0))
    return new LeanResponse(target, message, init.signal) as unknown as Response;
  // The server has done nothing with it, so it may be sent again.
  message.destroy();
  return fetch(target, init);
}

function post(url: string, body: string, { headers, signal }: RequestInit): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const { request } = process.getBuiltinModule(/^https:/i.test(url) ? "node:https" : "node:http");
    const given = headers && Symbol.iterator in headers ? Object.fromEntries(headers) : headers;
    const sending = request(url, {
      method: "POST",
      headers: { ...USUAL_HEADERS, ...given },
      signal: signal ?? undefined,
    });
    sending.on("response", resolve).on("error", reject);
    if (!sending.reusedSocket) limitConnecting(sending, /^https:/i.test(url) ? "secureConnect" : "connect");
    sending.end(body);
  });
}

/** A request that never left must be told apart from one that got no answer. */
function limitConnecting(sending: ClientRequest, connected: string): void {
  const giveUp = (): void => {
    sending.destroy(Object.assign(new Error("connect timed out"), { code: "ETIMEDOUT", syscall: "connect" }));
  };
  const timer = setTimeout(giveUp, CONNECT_MS);
  const stopTimer = (): void => clearTimeout(timer);
  sending
    .once("socket", (socket) => socket.once(connected, stopTimer))
    .once("finish", stopTimer)
    .once("close", stopTimer);
}
