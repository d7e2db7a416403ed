// The Slack stand-in in the vocabulary of the conformance suite.
import type { Peer } from "@switchyard/protocol";
import type { Chat, Platform, SayOptions } from "../platform.ts";
import { eventually } from "../support.ts";
import type { Call } from "./faults.ts";
import { encode } from "./markup.ts";
import { type SlackServer, startSlack } from "./server.ts";
import { SLACK } from "./workspace.ts";

const MENTION = `<@${SLACK.botUser}> `;
const SENDS = new Set(["chat.postMessage", "files.completeUploadExternal"]);

export interface SlackPlatform extends Platform {
  readonly server: SlackServer;
}

export async function startSlackPlatform(): Promise<SlackPlatform> {
  const slack = await startSlack();
  const { workspace, sockets } = slack;
  const inChannel = (id: string, thread?: string): Chat => chatIn(slack, { kind: "channel", id }, id, thread);
  const anHourAgo = `${Math.floor(Date.now() / 1000) - 3600}.000100`;
  const root = workspace.say(SLACK.general, "Something to discuss", { user: SLACK.bob, ts: anHourAgo });
  return {
    channel: "slack",
    server: slack,
    config: () => ({
      enabled: true,
      botToken: SLACK.botToken,
      appToken: SLACK.appToken,
      apiUrl: slack.apiUrl,
      dmPolicy: "open",
      allowFrom: ["*"],
      groupPolicy: "allowlist",
      channels: { [SLACK.general]: { users: ["*"] } },
    }),
    idOf: (someone) => SLACK[someone],
    direct: (someone) => chatIn(slack, { kind: "direct", id: SLACK[someone] }, SLACK[`${someone}Direct`]),
    group: inChannel(SLACK.general),
    thread: inChannel(SLACK.general, root),
    unlistedGroup: inChannel(SLACK.random),
    crowdMentions: "<!channel> <!here|here> <!everyone> <!subteam^S0CREW> @channel @here",
    pings: () => [...workspace.pings],
    registeredCommands: () => undefined,
    async connected() {
      await eventually("a socket to Slack", () => sockets.count);
    },
    goDown() {
      sockets.drop();
      return slack.fail("apps.connections.open", { status: 503 });
    },
    [Symbol.asyncDispose]: () => slack[Symbol.asyncDispose](),
  };
}

function chatIn(slack: SlackServer, peer: Peer, channel: string, thread?: string): Chat {
  const { workspace } = slack;
  const userOf = (from: SayOptions["from"]): string => {
    if (from) return SLACK[from];
    return peer.kind === "direct" ? peer.id : SLACK.ada;
  };

  function say(text: string, options: SayOptions = {}): string {
    const { from, mention, replyTo, forwarded, files, twice } = options;
    const quoted = replyTo === undefined ? undefined : workspace.get(channel, replyTo).message;
    const shared = forwarded ? { user: SLACK.bob, text: encode(text) } : quoted;
    const fields = {
      user: userOf(from),
      thread_ts: thread,
      files: files?.map((file) => workspace.addFile(file)),
      attachments: shared && [workspace.share(shared.user, shared.text)],
    };
    const own = (mention ? MENTION : "") + (forwarded ? "" : encode(text));
    return workspace.say(channel, own.trim(), fields, { twice });
  }

  return {
    peer,
    say,
    edit(id, text) {
      const hadMention = workspace.get(channel, id).message.text.startsWith(MENTION);
      workspace.edit(channel, id, { text: (hadMention ? MENTION : "") + encode(text) });
    },
    command(line, from) {
      // Slack offers an app's commands everywhere but in threads, and keeps /status for itself.
      if (thread !== undefined) return void say(line, { from, mention: true });
      const [name = "", ...words] = line.split(" ");
      workspace.command(channel, name === "/status" ? "/agentstatus" : name, encode(words.join(" ")), userOf(from));
    },
    async press(messageId, label, from) {
      const user = userOf(from);
      const answers = (): string[] =>
        workspace.ephemerals
          .filter((answer) => answer.channel === channel && answer.thread === thread && answer.user === user)
          .map((answer) => answer.text);
      const before = answers().length;
      workspace.press(channel, messageId, encode(label), user);
      return eventually("the answer to a press", () => answers()[before]);
    },
    shown: () => slack.shown(channel, thread),
    // Slack gives apps no typing indicator.
    typings: () => 0,
    ...faultsIn(slack, channel, thread),
  };
}

function faultsIn(
  slack: SlackServer,
  channel: string,
  thread: string | undefined,
): Pick<Chat, "rateLimit" | "loseResponse" | "forbid"> {
  const kindOf = ({ method, args }: Call): "send" | "edit" | undefined => {
    if ((args.channel ?? args.channel_id) !== channel) return undefined;
    if (SENDS.has(method)) return args.thread_ts === thread ? "send" : undefined;
    const isEditHere = method === "chat.update" && slack.workspace.find(channel, args.ts)?.message.thread_ts === thread;
    return isEditHere ? "edit" : undefined;
  };
  return {
    rateLimit(first, seconds) {
      let until = 0;
      const fault = slack.intercept((call, strikes) => {
        const kind = kindOf(call);
        if (strikes === 0 && kind === first) until = Date.now() + seconds * 1000;
        const leftMs = until - Date.now();
        return kind && leftMs > 0 ? { status: 429, retryAfter: Math.ceil(leftMs / 1000) } : undefined;
      });
      return { ...fault, refusals: () => fault.strikes() };
    },
    loseResponse: (lose) =>
      slack.intercept((call, strikes) => (strikes === 0 && kindOf(call) === "send" ? { lose } : undefined)),
    forbid: () => slack.intercept((call) => kindOf(call) && { refuse: { error: "not_in_channel" } }),
  };
}
