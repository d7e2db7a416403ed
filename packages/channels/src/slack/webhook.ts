// Events, commands and button presses over HTTP, all on one path.
// Bolt's entry would also load Express and OAuth, of which we use nothing.
import { isValidSlackRequest } from "@slack/bolt/dist/receivers/verify-request.js";
import type { ChannelPorts, WebhookHandler, WebhookRequest } from "../channel.ts";
import type { Receive } from "./receiver.ts";
import { payloadSchema } from "./wire.ts";

export function webhookHandler(signingSecret: string, receive: Receive, ports: ChannelPorts): WebhookHandler {
  // Anyone can send a forgery, so only the first is worth a warning.
  let hasWarned = false;
  return async (request) => {
    if (!isSigned(request, signingSecret)) {
      if (!hasWarned) {
        ports.warn("A request was refused for its signature. If it was Slack's, check signingSecret and the clock.");
      }
      hasWarned = true;
      return { status: 401 };
    }
    const payload = readBody(request);
    const { data } = payloadSchema.safeParse(payload);
    if (!data) return { status: 400 };
    if (data.type === "url_verification") return { status: 200, body: { challenge: data.challenge } };
    await receive(payload);
    return { status: 200 };
  };
}

function isSigned({ headers, body }: WebhookRequest, signingSecret: string): boolean {
  return isValidSlackRequest({
    signingSecret,
    body: body.toString(),
    headers: {
      "x-slack-signature": String(headers["x-slack-signature"]),
      "x-slack-request-timestamp": Number(headers["x-slack-request-timestamp"]),
    },
  });
}

/** Events are JSON, commands are forms, and presses are JSON inside a form. */
function readBody({ headers, body }: WebhookRequest): unknown {
  const text = body.toString();
  if (!String(headers["content-type"]).includes("x-www-form-urlencoded")) return parseJson(text);
  const form = Object.fromEntries(new URLSearchParams(text));
  return form.payload === undefined ? form : parseJson(form.payload);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
