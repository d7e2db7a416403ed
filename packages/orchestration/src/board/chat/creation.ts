// Cards that people make in a chat.
import { cardDraftSchema, clip, type Inbound } from "@switchyard/protocol";
import { createCard } from "../create.ts";
import { assigneeFor, type Chat, cardToRead } from "./chat.ts";
import { workspaceOfChat } from "./folder.ts";
import { cardNumber, misuse, optionIn, unquoted, wordsOf } from "./typing.ts";
import { standing } from "./views.ts";

export const CREATE_USAGE = "create [@agent] <title> [--parent <n>] [--priority <n>] [--tenant <name>] [--triage]";

const MAX_TITLE_CHARS = 200;
const VALUE_OPTIONS = ["assignee", "parent", "priority", "tenant", "body"];

interface Wish {
  title: string;
  body: string;
  assignee?: string;
  parents?: number[];
  priority?: number;
  tenant?: string;
  triage?: boolean;
}

/** The first line has the title and the options, and any others are the body. */
export function create(chat: Chat, typed: string): Promise<string> {
  const [line = "", ...body] = typed.split("\n");
  const { words, options } = splitOptions(wordsOf(line));
  const last = (name: string): string | undefined => options.findLast((option) => option.name === name)?.value;
  const assignee = last("assignee") ?? takeAssignee(chat, words);
  const parents = options.flatMap(({ name, value }) => (name === "parent" ? value.split(",").filter(Boolean) : []));
  return make(chat, {
    title: unquoted(words.join(" ")),
    body: [last("body") ?? "", ...body].join("\n"),
    assignee,
    parents: parents.map(parentNumber),
    priority: Number(last("priority") ?? 0),
    tenant: last("tenant"),
    triage: last("triage") !== undefined,
  });
}

/** The words are the task as they stand, so none is read as an option. */
export function createFromMention(
  chat: Chat,
  assignee: string,
  task: string,
  quote: Inbound["quote"],
): Promise<string> {
  const [title = "", ...body] = task.split("\n");
  if (quote) body.push("", `This replies to a message from ${quote.senderName}:`, quote.text.replace(/^/gm, "> "));
  return make(chat, { title, body: body.join("\n"), assignee });
}

async function make(chat: Chat, { title, body, assignee, ...rest }: Wish): Promise<string> {
  const { tx, desk, origin, agent } = chat;
  if (!title.trim()) throw misuse(`Give the card a title: /kanban ${CREATE_USAGE}`);
  const parsed = cardDraftSchema.safeParse({
    ...rest,
    title: clip(title, MAX_TITLE_CHARS),
    body: title.length > MAX_TITLE_CHARS ? `${title}\n${body}` : body,
    assignee: assigneeFor(chat, assignee ?? agent.id),
    // A tenant shares no folder with anyone.
    workspace: rest.tenant ? undefined : await workspaceOfChat(tx, origin),
  });
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
    throw misuse(["No card was made.", ...problems].join("\n"));
  }
  for (const id of parsed.data.parents) await cardToRead(chat, id);
  const subscribers = [{ origin, mode: "notify", agentId: agent.id } as const];
  return standing(chat, await createCard(desk, parsed.data, { origin, subscribers }));
}

/** A word that only looks like an option, as in "Explain --force", belongs to the title. */
function splitOptions(typed: string[]): { words: string[]; options: { name: string; value: string }[] } {
  const words: string[] = [];
  const options: { name: string; value: string }[] = [];
  for (let word = typed.shift(); word !== undefined; word = typed.shift()) {
    const { name = "", value } = optionIn(word) ?? {};
    if (name !== "triage" && !VALUE_OPTIONS.includes(name)) {
      words.push(word);
      continue;
    }
    const given = name === "triage" ? "" : (value ?? typed.shift());
    if (given === undefined) throw misuse(`--${name} needs a value: /kanban ${CREATE_USAGE}`);
    options.push({ name, value: unquoted(given) });
  }
  return { words, options };
}

/** Removes it from the words. At their end, a name that is no agent's may be a person's, and stays. */
function takeAssignee({ config }: Chat, words: string[]): string | undefined {
  if (words[0]?.startsWith("@")) return words.shift()?.replace(/[:,]$/, "");
  const final = words.at(-1) ?? "";
  return final.startsWith("@") && config.agents.has(final.slice(1).toLowerCase()) ? words.pop() : undefined;
}

function parentNumber(word: string): number {
  const id = cardNumber(word);
  if (id === undefined) throw misuse(`--parent takes a card's number, such as 12, and not "${clip(word, 40)}".`);
  return id;
}
