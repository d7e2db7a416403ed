// The operator's own conversations, held from the command line, the console or an OpenAI client.
import { randomBytes } from "node:crypto";
import type { AgentConfig, Config } from "@switchyard/config";
import {
  ADMIN_CHANNEL,
  DEFAULT_ACCOUNT,
  type Message,
  type MethodHandlers,
  type MethodParams,
  type UserMessage,
} from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { Origin } from "@switchyard/store";
import { imagePart, saveAttachment } from "@switchyard/tools";
import { OPERATOR } from "../inbox/speaker.ts";
import { wordFile } from "../inbox/wording.ts";
import { cancelRun } from "../runs/cancel.ts";
import { framed, joined } from "../runs/framing.ts";
import { agentNamed, type Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { asRequest } from "./files.ts";

export type ChatMethods = MethodHandlers<"chat.send" | "chat.stop" | "chat.history">;

type Sent = MethodParams<"chat.send">;

const KINDS = { markdown: "answer", draft: "answer", plain: "notice", file: "file" } as const;

export function chatMethods({ store, config, redact }: Services, turns: Turns): ChatMethods {
  return {
    async "chat.send"({ text, images, files, history, ...name }) {
      const { agent, origin } = operatorConversation(config(), name);
      const { sessionKey } = origin;
      const label = redact(text);
      const header = `${turns.clock.format(store.now(), agent.timeZone)}, from the operator`;
      const input = joined([...files.map((file) => attach(agent, file)), framed(header, label, images)]);
      return store.transaction(async (tx) => {
        const sessions = tx.sessionsOf(agent.id);
        const earlier = history.length === 0 || (await sessions.find(sessionKey)) ? [] : history;
        for (const [index, message] of asTranscript(earlier, redact).entries()) {
          // Each exchange is a turn of its own, so that a long history can be shortened.
          await sessions.append(sessionKey, `earlier-${message.role === "user" ? index : index - 1}`, message);
        }
        const { runId } = await turns.receive(tx, { agent, origin, input, label });
        return { runId, agentId: agent.id, sessionKey };
      });
    },
    "chat.stop": (name) =>
      store.transaction(async (tx) => {
        const { sessionKey } = operatorConversation(config(), name).origin;
        const cancelled: string[] = [];
        for (const run of (await tx.runs.live()).filter(({ origin }) => origin.sessionKey === sessionKey)) {
          cancelled.push(...(await cancelRun(tx, run, "the operator cancelled it.", { config: config() })));
        }
        return { cancelled };
      }),
    async "chat.history"({ limit, ...name }) {
      const { agent, origin } = operatorConversation(config(), name);
      const sent = await store.read.outbox.sentTo(origin.address, { limit });
      return {
        agentId: agent.id,
        sessionKey: origin.sessionKey,
        messages: sent.reverse().map(({ format, text, createdAt }) => ({ kind: KINDS[format], text, at: createdAt })),
        liveRunIds: (await store.read.runs.live(origin.sessionKey)).map((run) => run.id),
      };
    },
  };
}

function operatorConversation(
  config: Config,
  name: { agentId?: string; session: string },
): { agent: AgentConfig; origin: Origin } {
  const agent = agentNamed(config, name.agentId ? normalizeId(name.agentId) : config.defaultAgentId);
  const sessionKey = `agent:${agent.id}:${ADMIN_CHANNEL}:direct:${name.session.toLowerCase()}`;
  const address = { channel: ADMIN_CHANNEL, accountId: DEFAULT_ACCOUNT, chatId: sessionKey };
  const sender = { id: OPERATOR.id, name: "the operator" };
  return { agent, origin: { address, sessionKey, sender, places: [], audience: OPERATOR } };
}

function attach({ workspace }: AgentConfig, { name, mediaType, base64 }: Sent["files"][number]): UserMessage {
  const bytes = Buffer.from(base64, "base64");
  const prefix = randomBytes(4).toString("hex");
  const path = asRequest(() => saveAttachment({ workspace, audience: OPERATOR }, prefix, { name, mediaType, bytes }));
  return wordFile({ name, path, image: imagePart(bytes) });
}

/** Providers want a conversation to open with the user, and a client's instructions do not outrank the agent's. */
function asTranscript(history: Sent["history"], redact: Services["redact"]): Message[] {
  const messages = history.map(({ role, text }): Message => {
    if (role === "assistant") return { role, text: redact(text), toolCalls: [] };
    return framed(
      role === "system" ? "Instructions from the operator's client" : "Earlier, from the operator",
      redact(text),
    );
  });
  return messages[0]?.role === "assistant" ? [framed("The conversation begins", ""), ...messages] : messages;
}
