import { defineTool, ToolError, visibleAnswer } from "@switchyard/agent";
import { clip, type Message, textOf } from "@switchyard/protocol";
import * as z from "zod";
import type { RunTool, ToolContext } from "./context.ts";
import { allButLeaves, limitedTo } from "./permission.ts";
import { noSuchSession, visibleSessions } from "./reach.ts";

const MAX_ITEMS = 100;
const MAX_HISTORY_CHARS = 40_000;

const limit = z.int().min(1).default(20);

export const sessionsList: RunTool = limitedTo(
  allButLeaves,
  defineTool({
    name: "sessions_list",
    description: "List the sessions that you may read or send to, the most lately active first.",
    input: z.object({ limit }),
    repeatable: true,
    run: (args, context: ToolContext) =>
      context.commit(async (tx) => {
        const visible = await visibleSessions(tx, context, { limit: Math.min(args.limit, MAX_ITEMS) });
        const sessions = visible.map(({ key, agentId, label, activeAt }) => ({
          sessionKey: key,
          agentId,
          label,
          activeAt: new Date(activeAt).toISOString(),
        }));
        return JSON.stringify({ sessions });
      }),
  }),
);

export const sessionsHistory: RunTool = limitedTo(
  allButLeaves,
  defineTool({
    name: "sessions_history",
    description: "Read the last messages of a session from sessions_list.",
    input: z.object({ sessionKey: z.string().min(1), limit, includeTools: z.boolean().default(false) }),
    repeatable: true,
    run: ({ sessionKey, includeTools, ...args }, context: ToolContext) =>
      context.commit(async (tx) => {
        const [session] = await visibleSessions(tx, context, { key: sessionKey, limit: 1 });
        if (!session) throw new ToolError(noSuchSession(sessionKey));
        const entries = await tx.sessionsOf(session.agentId).last(session.key, MAX_ITEMS);
        const messages = entries
          // What a provider refused there it would refuse here.
          .filter(({ withheld, message }) => withheld !== "all" && (includeTools || message.role !== "tool"))
          .map(({ message }) => ({ role: message.role, text: readable(message, includeTools) }))
          .filter(({ text }) => text !== "")
          .slice(-args.limit);
        const share = Math.floor(MAX_HISTORY_CHARS / messages.length);
        return JSON.stringify({ messages: messages.map(({ role, text }) => ({ role, text: clip(text, share) })) });
      }),
  }),
);

export function readable(message: Message, includeTools: boolean): string {
  if (message.role !== "assistant") return textOf(message);
  const calls = includeTools ? message.toolCalls.map((call) => `${call.name}(${JSON.stringify(call.args)})`) : [];
  return [visibleAnswer(message.text), ...calls].join("\n").trim();
}
