// The verbs of `/kanban`.
import { CARD_MOVES, type MoveName, NOTIFY_MODES } from "@switchyard/protocol";
import { firstWord } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import { commentOn, editCard, linkCards, unlinkCards } from "../create.ts";
import { requireMove } from "../desk.ts";
import { moveTo } from "../moves.ts";
import { subscribe } from "../notify.ts";
import { maySee } from "../sight.ts";
import { startTriage, triageAgentOf } from "../triage.ts";
import { assigneeFor, type Chat, cardToChange, cardToRead } from "./chat.ts";
import { CREATE_USAGE, create } from "./creation.ts";
import { here } from "./folder.ts";
import { cardNumber, freeText, misuse } from "./typing.ts";
import { list, show, standing, stats } from "./views.ts";

interface Action {
  usage: string;
  run(chat: Chat, typed: string): Promise<string>;
}

/** Gives the reply, or the card to show as it now stands. Nothing means that words are missing. */
type CardAction = (chat: Chat, card: Card, rest: string) => Promise<Card | string | undefined>;

const ACTIONS: Action[] = [
  { usage: "list [status] [@agent]", run: list },
  onCard("show <n>", cardToRead, show),
  { usage: CREATE_USAGE, run: create },
  onCard("comment <n> <text>", cardToChange, comment),
  onCard("complete <n> [summary]", cardToChange, moving("complete")),
  onCard("block <n> [reason]", cardToChange, moving("block")),
  onCard("unblock <n> [answer]", cardToChange, moving("unblock")),
  onCard("archive <n>", cardToChange, moving("archive")),
  onCard("assign <n> @agent", cardToChange, assign),
  onCard("link <first> <next>", cardToRead, linking(link)),
  onCard("unlink <first> <next>", cardToRead, linking(unlinkCards)),
  onCard("specify <n>", cardToChange, triaging("specify")),
  onCard("decompose <n>", cardToChange, triaging("decompose")),
  onCard("promote <n>", cardToChange, promote),
  onCard(`follow <n> [${NOTIFY_MODES.join(" | ")}]`, cardToRead, follow),
  onCard("unfollow <n>", cardToRead, unfollow),
  { usage: "here [folder | off]", run: here },
  { usage: "stats", run: stats },
];

export async function act(chat: Chat): Promise<string> {
  // What is copied from the bot's own messages has a word joiner after each @.
  const [word, rest] = firstWord(chat.args.replaceAll("@\u2060", "@"));
  if (cardNumber(word) !== undefined && !rest) return act({ ...chat, args: `show ${word}` });
  const action = ACTIONS.find(({ usage }) => firstWord(usage)[0] === (word.toLowerCase() || "list"));
  return action ? action.run(chat, rest) : ACTIONS.map(({ usage }) => `/kanban ${usage}`).join("\n");
}

function onCard(usage: string, find: typeof cardToRead, action: CardAction): Action {
  return {
    usage,
    async run(chat, typed) {
      const [word, rest] = firstWord(typed);
      const id = cardNumber(word);
      const outcome = id === undefined ? undefined : await action(chat, await find(chat, id), freeText(rest));
      if (outcome === undefined) return `Write it as: /kanban ${usage}`;
      return typeof outcome === "string" ? outcome : standing(chat, outcome);
    },
  };
}

function moving(name: MoveName): CardAction {
  return ({ desk }, card, text) => {
    requireMove(card, name);
    return moveTo(desk, card, CARD_MOVES[name].to[0], text);
  };
}

function promote({ desk }: Chat, card: Card): Promise<Card> {
  if (card.status !== "triage") throw misuse(`Card ${card.id} is ${card.status}. Only one in triage is promoted.`);
  return moveTo(desk, card, "todo");
}

async function comment({ desk }: Chat, card: Card, text: string): Promise<string | undefined> {
  if (!text) return undefined;
  await commentOn(desk, card, text);
  const hint = card.status === "blocked" ? ` It stays blocked until: /kanban unblock ${card.id}` : "";
  return `Your comment is on card ${card.id}.${hint}`;
}

async function assign(chat: Chat, card: Card, typed: string): Promise<Card | undefined> {
  const name = typed.replace(/^to\s+/i, "");
  return name ? editCard(chat.desk, card, { assignee: assigneeFor(chat, name) }) : undefined;
}

function linking(change: typeof linkCards): CardAction {
  return async (chat, parent, typed) => {
    const id = cardNumber(typed);
    return id === undefined ? undefined : change(chat.desk, parent, await cardToChange(chat, id));
  };
}

/** An owner sees every card, but a hand-off must not reach people who do not. */
function link(desk: Chat["desk"], parent: Card, child: Card): Promise<Card> {
  if (maySee(child.origin, parent)) return linkCards(desk, parent, child);
  throw misuse(
    `Card ${child.id} cannot wait for card ${parent.id}: its people would read a result that is not theirs.`,
  );
}

function triaging(how: "specify" | "decompose"): CardAction {
  return async (chat, card) => {
    assigneeFor(chat, triageAgentOf(chat.config, card).id);
    const { worker } = await startTriage(chat.desk, card, how);
    return `${worker} will ${how} card ${card.id}.`;
  };
}

async function follow({ desk, origin, agent }: Chat, card: Card, typed: string): Promise<string | undefined> {
  const mode = NOTIFY_MODES.find((name) => name === (typed.toLowerCase().replace(/\s/g, "") || "notify"));
  if (!mode) return undefined;
  await subscribe(desk, card, { origin, agentId: agent.id }, mode);
  return `This chat follows card ${card.id} (${mode}).`;
}

async function unfollow({ desk, origin }: Chat, card: Card): Promise<string> {
  await subscribe(desk, card, { origin });
  return `This chat no longer follows card ${card.id}.`;
}
