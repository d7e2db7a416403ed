// Events, commands and presses as signed HTTP requests.
import { createHmac } from "node:crypto";
import { type Delivery, SLACK } from "./workspace.ts";

interface SignedRequest {
  headers: Record<string, string>;
  body: string;
}

export function signSlackRequest(
  body: string,
  { contentType = "application/json", secret = String(SLACK.signingSecret), at = Date.now() } = {},
): SignedRequest {
  const timestamp = String(Math.floor(at / 1000));
  const signature = `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
  const headers = {
    "content-type": contentType,
    "x-slack-request-timestamp": timestamp,
    "x-slack-signature": signature,
  };
  return { headers, body };
}

function requestFor({ type, payload }: Delivery): SignedRequest {
  if (type === "events_api") return signSlackRequest(JSON.stringify(payload));
  const fields = type === "interactive" ? { payload: JSON.stringify(payload) } : (payload as Record<string, string>);
  return signSlackRequest(new URLSearchParams(fields).toString(), { contentType: "application/x-www-form-urlencoded" });
}

export class Webhooks {
  /** The app's Request URL. While it is set, nothing goes to a socket. */
  url: string | undefined;
  /** The answer to each request, or 0 where there was none. */
  readonly statuses: number[] = [];
  #last = Promise.resolve();

  /** One at a time, so that tests can rely on their order. */
  deliver(url: string, delivery: Delivery): void {
    this.#last = this.#last.then(async () => {
      const { headers, body } = requestFor(delivery);
      if (delivery.retryAttempt > 0) headers["x-slack-retry-num"] = String(delivery.retryAttempt);
      const response = await fetch(url, { method: "POST", headers, body }).catch(() => undefined);
      await response?.body?.cancel();
      this.statuses.push(response?.status ?? 0);
    });
  }
}
