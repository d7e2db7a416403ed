// A loopback stand-in for Slack: the Web API, files, Socket Mode and signed HTTP events.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Shown } from "../platform.ts";
import { sendJson, serve } from "../support.ts";
import { type Call, type CountedFault, type Effect, Faults, type Rule } from "./faults.ts";
import { decode, read } from "./markup.ts";
import { Sockets } from "./sockets.ts";
import { METHODS, SLACK_SCOPES } from "./web-api.ts";
import { Webhooks } from "./webhooks.ts";
import { type Fields, SLACK, Workspace } from "./workspace.ts";

export interface SlackServer extends AsyncDisposable {
  readonly apiUrl: string;
  readonly workspace: Workspace;
  readonly sockets: Sockets;
  readonly webhooks: Webhooks;
  readonly calls: Call[];
  /** Those that the bot token is said to have. They are not enforced. */
  readonly scopes: Set<string>;
  /** The bot's messages in a conversation, or in one of its threads. */
  shown(channel: string, thread?: string): Shown[];
  intercept(rule: Rule): CountedFault;
  /** The next calls of one method meet `effect`. */
  fail(method: string, effect: Effect, times?: number): CountedFault;
}

export async function startSlack(): Promise<SlackServer> {
  const calls: Call[] = [];
  const faults = new Faults();
  const scopes = new Set([...Object.values(SLACK_SCOPES).flat(), "commands", "files:read"]);
  const http = await serve(async (request, body, response) => {
    const [, folder, name = ""] = (request.url ?? "").split("/");
    if (folder !== "api") return serveFile(workspace, name, request, body, response);

    const call = { method: name, args: Object.fromEntries(new URLSearchParams(body.toString())) };
    calls.push(call);
    const { effect, lifted } = faults.meet(call) ?? {};
    if (effect && "refuse" in effect) return sendJson(response, 200, { ok: false, ...effect.refuse });
    if (effect && "status" in effect) {
      if (effect.retryAfter !== undefined) response.setHeader("retry-after", effect.retryAfter);
      return sendJson(response, effect.status, { ok: false });
    }
    const result = answer(workspace, call, tokenOf(request) ?? call.args.token);
    if (effect?.lose === "cut") return void response.destroy();
    await lifted;
    if (tokenOf(request) === SLACK.botToken) response.setHeader("x-oauth-scopes", [...scopes].join(","));
    sendJson(response, 200, { ok: result.error === undefined, ...result });
  });
  const sockets = new Sockets(http.server);
  const webhooks = new Webhooks();
  const workspace = new Workspace(http.url, (delivery) =>
    webhooks.url === undefined ? sockets.deliver(delivery) : webhooks.deliver(webhooks.url, delivery),
  );

  return {
    apiUrl: `${http.url}/api/`,
    workspace,
    sockets,
    webhooks,
    calls,
    scopes,
    shown: (channel, thread) => shownIn(workspace, channel, thread),
    intercept: (rule) => faults.add(rule),
    fail: (method, effect, times = Infinity) =>
      faults.add((call, strikes) => (call.method === method && strikes < times ? effect : undefined)),
    async [Symbol.asyncDispose]() {
      sockets.close();
      await http.close();
    },
  };
}

function tokenOf(request: IncomingMessage): string | undefined {
  return request.headers.authorization?.replace(/^Bearer /, "");
}

function answer(workspace: Workspace, { method, args }: Call, token: string | undefined): Fields {
  if (!token) return { error: "not_authed" };
  if (token !== SLACK.botToken && token !== SLACK.appToken) return { error: "invalid_auth" };
  const opensSocket = method === "apps.connections.open";
  if (opensSocket !== (token === SLACK.appToken)) return { error: "not_allowed_token_type" };
  if (opensSocket) return { url: `${workspace.url.replace(/^http/, "ws")}/link` };
  const channel = args.channel ?? args.channel_id;
  if (channel !== undefined && !workspace.conversations.has(channel)) return { error: "channel_not_found" };
  return METHODS[method]?.(workspace, args) ?? { error: "unknown_method" };
}

function serveFile(
  { files }: Workspace,
  id: string,
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
): void {
  const file = files.get(id);
  if (!file || file.broken) {
    response.writeHead(file ? 500 : 404).end();
  } else if (request.method === "POST") {
    file.bytes = new Uint8Array(body);
    response.end(`OK - ${body.length}`);
  } else if (tokenOf(request) === SLACK.botToken) {
    response.writeHead(200, { "content-type": file.mediaType }).end(file.bytes);
  } else {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end("<html>Sign in</html>");
  }
}

function shownIn(workspace: Workspace, channel: string, thread: string | undefined): Shown[] {
  const ours = workspace.within(channel, thread).filter(({ message }) => message.user === SLACK.botUser);
  return ours.map((stored) => {
    const { ts, blocks = [], files = [] } = stored.message;
    return {
      id: ts,
      ...read(stored),
      drafts: stored.earlier.map((draft) => read(draft).text),
      buttons: blocks.flatMap((block) => block.elements ?? []).map((button) => decode(button.text.text)),
      files: files.flatMap(({ id }) => workspace.files.get(id) ?? []).map(({ name, bytes }) => ({ name, bytes })),
    };
  });
}
