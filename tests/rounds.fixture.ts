// Agents that take part in a round by reading their turn's input.
import type { RoundDraft } from "@switchyard/protocol";
import { eventually, type ScriptedCall, type ScriptedReply, type SeenRequest, type Yard } from "@switchyard/testkit";

export const send = (type: string, more: object = {}): ScriptedCall => ({
  name: "round_send",
  args: { type, text: `${type} text`, ...more },
});

export const inputOf = ({ messages }: SeenRequest) => messages[0]!.text;

export const owes = (request: SeenRequest) => /^You owe: (.*)\.$/m.exec(inputOf(request))?.[1] ?? "";

export const isFirstStep = ({ messages }: SeenRequest) => messages.length === 1;

/** Sends what it owes, and ends its turn. */
export function dutifully(request: SeenRequest): ScriptedReply {
  const { model, lastToolResult } = request;
  const owed: string = isFirstStep(request) ? owes(request) : String(JSON.parse(lastToolResult ?? "{}").youOwe ?? "");
  const questions = owed.match(/\bm\d+/g) ?? [];
  if (questions.length > 0)
    return { calls: questions.map((replyTo) => send("answer", { replyTo, text: `re ${replyTo}` })) };
  return /^\w+$/.test(owed) ? { calls: [send(owed, { text: `${owed} of ${model}` })] } : { text: "That is all." };
}

export const startRound = async (yard: Yard, draft: Partial<RoundDraft> = {}) =>
  (await yard.call("rounds.start", { topic: "Which database?", lead: "lead", members: ["left", "right"], ...draft }))
    .id;

export const closed = (yard: Yard, id: number) =>
  eventually(`round ${id} to close`, async () => {
    const round = await yard.call("rounds.get", { id });
    return round.phase === "closed" && round;
  });

export const logOf = async (yard: Yard, id: number) =>
  (await yard.call("rounds.messages", { id, limit: 500 })).map(({ event }) => event);

export const messagesOf = async (yard: Yard, id: number) =>
  (await logOf(yard, id)).flatMap((event) => (event.kind === "message" ? event.message : []));
