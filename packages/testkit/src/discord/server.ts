// A stand-in for Discord on a loopback port: REST, the gateway socket, and the host of attachments.
import type { IncomingMessage, ServerResponse } from "node:http";
import { sendJson, serve } from "../support.ts";
import { type DiscordEffect, DiscordFault } from "./faults.ts";
import { DiscordGateway } from "./gateway.ts";
import { DiscordInteractions } from "./interactions.ts";
import { DiscordRest } from "./rest.ts";
import type { DiscordCall } from "./wire.ts";
import { DiscordWorld } from "./world.ts";

const API_PATH = "/api/v10";
const TOKEN = "stand-in.discord.token";

export interface DiscordServer extends AsyncDisposable {
  apiUrl: string;
  token: string;
  world: DiscordWorld;
  gateway: DiscordGateway;
  rest: DiscordRest;
  interactions: DiscordInteractions;
  calls: DiscordCall[];
  /** Strikes the calls whose `line` matches, so many times. A function decides call by call. */
  fail(
    line: RegExp,
    effect: DiscordEffect | ((call: DiscordCall) => DiscordEffect | undefined),
    times?: number,
  ): DiscordFault;
}

export async function startDiscord(): Promise<DiscordServer> {
  const world = new DiscordWorld();
  const gateway = new DiscordGateway(world, TOKEN);
  const interactions = new DiscordInteractions(world);
  const rest = new DiscordRest(world, gateway, interactions);
  const calls: DiscordCall[] = [];
  const faults: DiscordFault[] = [];

  function firstStrike(call: DiscordCall): { fault?: DiscordFault; effect?: DiscordEffect } {
    for (const fault of faults) {
      const effect = fault.strike(call);
      if (effect !== undefined) return { fault, effect };
    }
    return {};
  }

  const http = await serve(async (request, body, response) => {
    const url = new URL(request.url ?? "", world.cdnUrl);
    if (!url.pathname.startsWith(API_PATH)) return serveFile(world, url, response);
    const call = await readCall(request, url, body);
    calls.push(call);
    const { fault, effect } = firstStrike(call);
    const isAuthorised = request.headers.authorization === `Bot ${TOKEN}`;
    const answer = typeof effect === "object" ? effect : rest.answer(call, isAuthorised);
    if (effect === "cut") return void response.destroy();
    if (effect === "withhold") await fault?.lifted;
    response.setHeaders(new Headers(answer.headers));
    if (answer.body === undefined) response.writeHead(answer.status).end();
    else sendJson(response, answer.status, answer.body);
  });
  http.server.on("upgrade", (request, stream, head) => gateway.upgrade(request, stream, head));
  gateway.url = http.url.replace("http", "ws");
  world.cdnUrl = http.url;
  world.emit = (name, data) => gateway.emit(name, data);

  return {
    apiUrl: `${http.url}/api`,
    token: TOKEN,
    world,
    gateway,
    rest,
    interactions,
    calls,
    fail(line, effect, times = 1) {
      const effectOn = typeof effect === "function" ? effect : (): DiscordEffect => effect;
      const fault = new DiscordFault((call) => (line.test(call.line) ? effectOn(call) : undefined), times);
      faults.push(fault);
      return fault;
    },
    async [Symbol.asyncDispose]() {
      gateway.drop();
      await http.close();
    },
  };
}

async function readCall(request: IncomingMessage, url: URL, bytes: Buffer): Promise<DiscordCall> {
  const line = `${request.method} ${decodeURIComponent(url.pathname.slice(API_PATH.length))}`;
  const call: DiscordCall = { line, query: url.searchParams, body: {}, files: [] };
  const type = request.headers["content-type"] ?? "";
  if (type.startsWith("application/json")) call.body = JSON.parse(bytes.toString());
  if (!type.startsWith("multipart/")) return call;

  for (const [name, value] of await new Response(bytes, { headers: { "content-type": type } }).formData()) {
    if (typeof value !== "string") {
      call.files.push({ name: value.name, mediaType: value.type, bytes: new Uint8Array(await value.arrayBuffer()) });
    } else if (name === "payload_json") call.body = JSON.parse(value);
  }
  return call;
}

function serveFile(world: DiscordWorld, url: URL, response: ServerResponse): void {
  const file = world.files.get(url.pathname.replace("/attachments/", ""));
  const isFresh = Number.parseInt(url.searchParams.get("ex") ?? "", 16) * 1000 > Date.now();
  if (!file || !isFresh) response.writeHead(404).end("This content is no longer available.");
  else if (file.broken) response.writeHead(500).end();
  else response.writeHead(200, { "content-type": file.mediaType }).end(file.bytes);
}
