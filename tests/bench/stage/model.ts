// A Chat Completions endpoint that answers the newest `question7` with `answer7`, and keeps no request.
import { listen, sendJson } from "./http.ts";

const usage = { prompt_tokens: 1000, completion_tokens: 10, total_tokens: 1010 };

/** `think` is awaited before each answer. */
export async function startModel(think?: () => Promise<unknown>) {
  let firstRequestBytes = 0;
  const server = await listen(async (path, body, response) => {
    if (!path.endsWith("/chat/completions")) return response.writeHead(404).end();
    firstRequestBytes ||= Buffer.byteLength(body);
    const newest = Math.max(0, ...[...body.matchAll(/question(\d+)/g)].map(([, number]) => Number(number)));
    const isStreamed = /"stream": ?true/.test(body);
    if (think) await think();

    const message = { role: "assistant", content: `answer${newest}` };
    const head = { id: "bench", created: 0, model: "m" };
    if (!isStreamed) {
      const choices = [{ index: 0, message, finish_reason: "stop" }];
      return sendJson(response, { ...head, object: "chat.completion", choices, usage });
    }
    const events = [
      { choices: [{ index: 0, delta: message, finish_reason: null }] },
      { choices: [{ index: 0, delta: {}, finish_reason: "stop" }], usage },
    ].map((chunk) => `data: ${JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk })}\n\n`);
    return response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events.join("")}data: [DONE]\n\n`);
  });
  return { ...server, firstRequestBytes: () => firstRequestBytes };
}
