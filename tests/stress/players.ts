// The agents of the stress round. They remember nothing, and act on what each turn shows them.
import { randomUUID } from "node:crypto";
import type { ScriptedCall, ScriptedReply, SeenRequest } from "@switchyard/testkit";
import { inputOf, isFirstStep, owes, send } from "../rounds.fixture.ts";
import { seeded } from "./random.ts";
import { chainIn, chainName, sentIn, shownIn } from "./turn.ts";

export const MAX_OPEN_QUESTIONS = 5;
export const DELIVERY = /Delivery [\da-f-]{36}/g;

/** Gives a message the length of a few sentences, so that a prompt that grew would show it. */
const PROSE = "This stands for the reasoning that an agent would give. ".repeat(3).trim();

export interface Cast {
  seed: number;
  chains: number;
  members: string[];
}

export function maxQuestionsOf({ chains, members }: Cast): number {
  return Math.ceil(chains / members.length);
}

export function play(cast: Cast, request: SeenRequest): ScriptedReply {
  const calls = cast.members.includes(request.model) ? asMember(cast, request) : asOfficer(request);
  return calls.length > 0 ? { calls } : { text: "That is all." };
}

function asMember(cast: Cast, request: SeenRequest): ScriptedCall[] {
  const input = inputOf(request);
  if (owes(request) === "ROUND_ACK") return isFirstStep(request) ? [send("ROUND_ACK")] : [];
  const unasked = unaskedBy(cast, request);
  if (!isFirstStep(request)) {
    const isViewDue = unasked.length === 0 && sentIn(request).at(-1)?.youOwe?.includes("final_view");
    return isViewDue ? [send("final_view")] : [];
  }
  if (unasked.length === 0 && owes(request) === "final_view") return [send("final_view")];

  const answers = shownIn(input)
    .filter(({ needsAnswer }) => needsAnswer)
    .map(({ id, text }) => send("answer", { replyTo: id, text: `On ${chainIn(text)?.name}: ${PROSE}` }));
  const awaited = idsAfter("You wait for answers to:", input).length;
  const room = input.includes("The phase is executing") ? MAX_OPEN_QUESTIONS - awaited : 0;
  return [...answers, ...unasked.slice(0, room).map((number) => question(cast, request.model, number))];
}

/** The numbers of the questions of its share that it has still to ask. */
function unaskedBy(cast: Cast, request: SeenRequest): number[] {
  const { chains, members } = cast;
  const left = /^Questions that you may still ask: (\d+)/m.exec(inputOf(request))?.[1];
  if (left === undefined) return [];
  const asked = maxQuestionsOf(cast) - Number(left);
  const share = Math.ceil((chains - members.indexOf(request.model)) / members.length);
  return Array.from({ length: share - asked }, (_, index) => asked + index + 1);
}

function question({ seed, members }: Cast, asker: string, number: number): ScriptedCall {
  const others = members.filter((name) => name !== asker);
  const to = others[Math.floor(seeded(`${seed} ${asker} ${number}`)() * others.length)]!;
  return send("question", { to, text: `What of ${chainName(asker, number, to)}? ${PROSE}` });
}

/** The lead or the assistant. */
function asOfficer(request: SeenRequest): ScriptedCall[] {
  const input = inputOf(request);
  const owed = owes(request);
  if (!isFirstStep(request) || owed === "nothing now") return [];
  if (owed !== "main_final_delivery") return [send(owed)];
  // No two deliveries read alike, so the result tells which were accepted.
  if (input.includes(`you may send: ${owed}`))
    return [1, 2].map(() => send(owed, { text: `Delivery ${randomUUID()}` }));
  // A reminder comes once all else is still. Before that, an overdue letter may only be waiting for its turn.
  if (!input.includes("This is a reminder")) return [];
  return idsAfter("which can be waived, for", input).map((target) => ({
    name: "round_manage",
    args: { action: "waive", target, reason: "its receipts were lost" },
  }));
}

function idsAfter(words: string, input: string): string[] {
  return [...new Set(new RegExp(`${words} [^;\\n]*`).exec(input)?.[0].match(/\bm\d+/g))];
}
