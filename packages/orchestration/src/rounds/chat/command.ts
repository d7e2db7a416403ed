import { type CommandContext, firstWord, labelOf } from "@switchyard/runtime";
import type { Round } from "@switchyard/store";
import { type RoundDesk, spaceOf } from "../desk.ts";
import { participantNamed } from "../guard/state.ts";
import { interject, rule } from "../moves.ts";
import { detailOf } from "../reports.ts";
import { beginRound } from "./begin.ts";
import { isOpen, maySteer, roundIn } from "./thread.ts";
import { agentIdIn, typedWish } from "./typing.ts";
import { wordStatus } from "./wording.ts";

const HOW_TO_START = "/round <topic> lead: <agent> assistant: <agent> members: <agent>, <agent>";
const USAGE = [
  `${HOW_TO_START} (lead and assistant are optional)`,
  "/round forecast <topic> members: <agent>, <agent> from: <round> (from carries an earlier forecast forward)",
  "/round status",
  "/round say [@agent] <text>",
  "/round excuse <agent> [reason]",
  "/round abort [reason]",
].join("\n");
const VERBS = ["", "help", "status", "say", "excuse", "abort"];
const NO_REASON = "no reason was given.";

const HEARD_MARK = "heard";
const REMEMBERED_SAYINGS = 10;
const COPIES_WITHIN_MS = 60_000;

interface Saying {
  accountId: string;
  words: string;
  at: number;
}

export async function obey(desk: RoundDesk, context: CommandContext): Promise<string> {
  const { tx, config, origin, args } = context;
  const [written, rest] = firstWord(args);
  const verb = written.toLowerCase().replace(/[.:,]$/, "");
  const round = await roundIn(tx, origin);
  const wish = typedWish(verb === "start" || verb === "forecast" ? rest : args, (id) => config.agents.has(id));
  if (verb === "forecast") wish.forecast = true;
  // A topic may begin with one of the verbs.
  if (!VERBS.includes(verb) || (wish.members.length > 0 && !isOpen(round))) {
    if (wish.members.length === 0) return `A round needs members.\n${USAGE}`;
    const { id } = await beginRound(tx, desk, wish, context, { origin });
    return `Round ${id} has begun. Until it ends, what you write to me here goes to its lead, or to the @agent that you name first.`;
  }
  if (verb === "help" || (verb === "" && !isOpen(round))) return USAGE;
  if (!round) return `There is no round here. To start one: ${HOW_TO_START}`;
  if (verb === "" || verb === "status") return wordStatus(await detailOf(tx, config, round));
  if (!maySteer(context, round)) return `Only an owner, or whoever started round ${round.id}, may do that.`;
  if (verb === "say") return say(desk, context, round, rest);

  const by = labelOf(origin.sender.name);
  if (verb === "abort") {
    await rule(tx, desk, round.id, { kind: "close", outcome: "aborted", by, reason: rest || NO_REASON });
    return `I aborted round ${round.id}.`;
  }
  const [word, reason] = firstWord(rest);
  const name = agentIdIn(word);
  if (!name) return USAGE;
  await rule(tx, desk, round.id, { kind: "excuse", name, by, reason: reason || NO_REASON });
  return `Round ${round.id} goes on without ${name}.`;
}

/** To the `@agent` that the words begin with, or whose own bot they were written to, or else to the lead. */
export async function say(desk: RoundDesk, context: CommandContext, round: Round, words: string): Promise<string> {
  const { tx, config, agent, origin } = context;
  const { id, state } = round;
  const [first, rest] = firstWord(words);
  const named = agentIdIn(first);
  const isNamed = first.startsWith("@") && (config.agents.has(named) || named === "all");
  const isToOwnBot = origin.address.accountId !== round.origin.address.accountId && participantNamed(state, agent.id);
  const unnamed = isToOwnBot ? agent.id : state.terms.lead;
  const to = isNamed ? named : unnamed;

  const heard = JSON.parse((await tx.marks.get(spaceOf(id), HEARD_MARK)) ?? "[]") as Saying[];
  const saying = { accountId: origin.address.accountId, words: `${origin.sender.id} ${words}`, at: context.now };
  if (heard.some((earlier) => isCopy(saying, earlier))) return `Round ${id} has that already.`;
  const text = isNamed ? rest : words;
  await interject(tx, desk, id, { from: labelOf(origin.sender.name), text, to: to === "all" ? undefined : to });
  await tx.marks.set(spaceOf(id), { [HEARD_MARK]: JSON.stringify([...heard, saying].slice(-REMEMBERED_SAYINGS)) });
  return `Passed on to ${to} in round ${id}.`;
}

/** Each of our bots in a group gets its own copy of a message. */
function isCopy(saying: Saying, earlier: Saying): boolean {
  const isRecent = saying.at - earlier.at < COPIES_WITHIN_MS;
  return isRecent && saying.words === earlier.words && saying.accountId !== earlier.accountId;
}
