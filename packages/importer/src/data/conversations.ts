// Stores conversations under the keys that routing gives, so that each goes on where it stopped.
import type { Config } from "@switchyard/config";
import { MAX_NESTING, type Message } from "@switchyard/protocol";
import { Clock, framed, newRunId, openConversation, operatorOrigin } from "@switchyard/runtime";
import type { Origin, Transaction } from "@switchyard/store";
import type { SourceAgent } from "../settings/roster.ts";
import type { SourceHome } from "../source/home.ts";
import { listSessions, type SourceSession } from "../source/sessions.ts";
import { readTranscript, type Said, type Transcript, textIn } from "../source/transcript.ts";
import { textAt } from "../tree.ts";
import { originOf } from "./origins.ts";

const BACKGROUND_KEY = /^agent:[^:]+:(subagent|cron|hook|acp):|:heartbeat$/;

/** What a chat command had set for one conversation, by its key in OpenClaw's record, and what to do instead. */
const CHOICES: Record<string, { name: string; remedy: string }> = {
  modelOverride: { name: "model", remedy: "Choose it again with /model." },
  thinkingLevel: { name: "thinking level", remedy: "Choose it again with /think." },
  queueMode: { name: "queue mode", remedy: "Choose it again with /queue." },
  groupActivation: { name: "activation", remedy: "Set the group's requireMention." },
  sendPolicy: { name: "send policy", remedy: "Replies are sent. To stop them, take the chat off the allowlist." },
};

export interface Conversation {
  agentId: string;
  session: SourceSession;
  /** Of its last turn. */
  origin: Origin;
  messages: number;
}

export function findConversations(source: SourceHome, agents: SourceAgent[], config: Config): Conversation[] {
  const { findings } = source;
  return agents.flatMap((agent) =>
    listSessions(source, agent).flatMap((session) => {
      if (BACKGROUND_KEY.test(session.key)) {
        const reason = "The transcripts of sub-agents, schedules and webhooks cannot be continued.";
        findings.leave(`the background sessions of the agent ${agent.id}`, reason);
        return [];
      }
      const subject = `the conversation ${session.key}`;
      for (const [key, { name, remedy }] of Object.entries(CHOICES)) {
        const choice = textAt(session.entry, key);
        if (choice) findings.leave(`the ${name} ${choice} of ${subject}`, `It was that chat's own choice. ${remedy}`);
      }
      const { said, damaged } = readTranscript(session.readEvents());
      if (damaged > 0) {
        findings.leave(
          `${damaged} of the events of ${subject}`,
          `They are damaged, or nest more than ${MAX_NESTING} levels deep.`,
        );
      }
      if (said.length === 0) {
        findings.leave(subject, "It has no messages, or they are in an archive.");
        return [];
      }
      const origin = originOf(config, session, said.findLast(({ sender }) => sender)?.sender);
      return [{ agentId: agent.id, session, origin, messages: said.length }];
    }),
  );
}

/** False if the store has that conversation already. */
export async function storeConversation(
  tx: Transaction,
  { agentId, session }: Conversation,
  config: Config,
  redact: (text: string) => string,
): Promise<boolean> {
  const sessions = tx.sessionsOf(agentId);
  if (await sessions.find(session.key)) return false;
  const { said, window } = readTranscript(session.readEvents());
  const clock = new Clock();
  const zone = config.agents.get(agentId)?.timeZone;
  const start = windowStart(said, window);
  let run: { id: string; audienceId: string } | undefined;
  let firstSeenId: number | undefined;
  let lastId = 0;

  for (const [index, each] of said.entries()) {
    // A run has one audience, and a message is found only by the audience of its run.
    const origin = !run || each.message.role === "user" ? speakerOf(each) : undefined;
    if (origin && origin.audience.id !== run?.audienceId) {
      run = { id: await addEndedRun(tx, agentId, origin), audienceId: origin.audience.id };
    }
    if (index === start && start > 0 && !window.summary) await sessions.startAfresh(session.key);
    lastId = (await sessions.append(session.key, run?.id ?? "", stored(each), each.at)).id;
    if (index === start) firstSeenId = lastId;
  }
  if (window.summary) {
    const sizes = { tokensBefore: 0, tokensAfter: 0 };
    const summary = { text: redact(window.summary), at: Date.now(), before: firstSeenId ?? lastId + 1, ...sizes };
    await sessions.saveSummary(session.key, { summary });
  } else if (start === said.length) {
    await sessions.startAfresh(session.key);
  }
  return true;

  /** In a history that people share, words without a sender may be anybody's. */
  function speakerOf({ sender }: Said): Origin {
    const isUnknown = !sender && session.key === `agent:${agentId}:main`;
    return isUnknown ? operatorOrigin(session.key) : originOf(config, session, sender);
  }

  function stored({ message, at, sender }: Said): Message {
    if (message.role === "assistant") {
      const toolCalls = message.toolCalls.map((call) => ({ ...call, args: withTextsRedacted(call.args, redact) }));
      return { ...message, text: redact(message.text), toolCalls };
    }
    if (message.role === "tool") {
      const content = message.content.map((part) =>
        part.type === "text" ? { ...part, text: redact(part.text) } : part,
      );
      return { ...message, content };
    }
    const header = [at && clock.format(at, zone), sender && `from ${sender.name}`, "in OpenClaw"].filter(Boolean);
    const images = message.content.filter((part) => part.type === "image");
    return framed(header.join(", "), redact(textIn(message.content)), images);
  }
}

function withTextsRedacted<Data>(data: Data, redact: (text: string) => string): Data {
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
    typeof value === "string" ? redact(value) : value,
  ) as Data;
}

/** A window may not begin with the result of a call that lies before it. */
function windowStart(said: Said[], { from }: Transcript["window"]): number {
  const start = said.findIndex(({ message }, index) => index >= from && message.role !== "tool");
  return start < 0 ? said.length : start;
}

async function addEndedRun(tx: Transaction, agentId: string, origin: Origin): Promise<string> {
  const id = newRunId(tx);
  await openConversation(tx, agentId, origin);
  await tx.runs.add({
    id,
    parentId: null,
    rootId: id,
    agentId,
    sessionKey: origin.sessionKey,
    kind: "turn",
    label: "Imported from OpenClaw",
    depth: 0,
    origin,
    jobId: 0,
    timeoutSeconds: null,
    allowances: [],
    control: {},
    terms: {},
  });
  await tx.runs.end(id, { status: "succeeded", result: null, error: null });
  return id;
}
