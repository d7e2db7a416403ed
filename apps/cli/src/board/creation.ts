// The verbs that make cards.
import type { CardSummary, CardWorkspace } from "@switchyard/protocol";
import type { Command } from "commander";
import { type Client, callGateway, withGateway } from "../client.ts";
import { type JsonOption, positiveInteger, repeated, subcommand } from "../flags.ts";
import { note, print, printJson } from "../output.ts";
import { cardNumbers, integer, textOf, time, workspace } from "./arguments.ts";
import { cardTable, reportCard } from "./report.ts";

interface CommonOptions extends JsonOption {
  body?: string;
  priority?: number;
  board?: string;
  tenant?: string;
}

interface CreateOptions extends CommonOptions {
  assignee?: string;
  parent?: number[];
  workspace?: CardWorkspace;
  triage?: boolean;
  idempotencyKey?: string;
  maxRetries?: number;
  maxRuntime?: number;
  skill?: string[];
  at?: number;
}

interface SwarmOptions extends CommonOptions {
  worker: string[];
  verifier?: string;
  synthesizer: string;
}

const VERIFY = "Check the results of the cards before this one. Hand on each result with your verdict on it.";
const SYNTHESIZE = "Make one answer from the results of the cards before this one.";

export function defineCreation(board: Command): void {
  const making = (name: string, description: string): Command =>
    subcommand(board, name, description)
      .argument("<title...>", "what is to be done")
      .option("--body <text>", "the details, or - for standard input")
      .option("--priority <number>", "the higher goes first (default: 0)", integer)
      .option("--board <name>", "the board to put it on")
      .option("--tenant <name>", "gives the work memory and folders of its own");

  making("create", "Make a card")
    .option("--assignee <agent>", "who works on it; a card without one never starts")
    .option("--parent <id>", "a card that must be done first; may be repeated", cardNumbers)
    .option("--workspace <kind>", "scratch (default), dir:FOLDER or worktree[:REPOSITORY]", workspace)
    .option("--triage", "keep it as a rough idea, to be specified or decomposed")
    .option("--idempotency-key <key>", "give the unarchived card with this key, if there is one")
    .option("--max-retries <count>", "further attempts after a failure", integer)
    .option("--max-runtime <seconds>", "the longest that an attempt may take", positiveInteger)
    .option("--skill <name>", "a skill for its worker; may be repeated", repeated)
    .option("--at <time>", 'when it may start: "2027-01-04 09:00" or +2h', time)
    .action(create);
  making("swarm", "Make a card for each worker, and one that merges their results")
    .requiredOption("--worker <agent[:part]>", "an agent, and its part of the goal; may be repeated", repeated)
    .option("--verifier <agent>", "who checks the workers' results first")
    .requiredOption("--synthesizer <agent>", "who merges them")
    .action(swarm);
}

async function create(words: string[], options: CreateOptions): Promise<void> {
  const { json, body = "", parent, maxRuntime, skill, at, ...given } = options;
  const card = await callGateway("board.create", {
    ...given,
    title: words.join(" "),
    body: await textOf(body),
    parents: parent,
    maxRuntimeSeconds: maxRuntime,
    skills: skill,
    scheduledAt: at,
  });
  if (!card.isNew) note("A card with that key already exists, so none was made.");
  reportCard(card, { json });
}

async function swarm(words: string[], options: SwarmOptions): Promise<void> {
  const { json, body = "", worker, verifier, synthesizer, ...given } = options;
  const goal = words.join(" ");
  const details = await textOf(body);
  const cards = await withGateway((client) =>
    allOrNone(client, async (made) => {
      const add = async (assignee: string, task: string, parents: number[]): Promise<number> => {
        const draft = { ...given, title: goal, body: `${task}\n\n${details}`, assignee, parents };
        const card = await client.call("board.create", { ...draft, triage: parents.length === 0 });
        made.push(card);
        return card.id;
      };
      let parents: number[] = [];
      for (const [agent = "", ...part] of worker.map((each) => each.split(":"))) {
        parents.push(await add(agent, part.join(":"), []));
      }
      if (verifier) parents = [await add(verifier, VERIFY, parents)];
      await add(synthesizer, SYNTHESIZE, parents);
    }),
  );
  if (json) printJson(cards);
  else print(cardTable(cards, Date.now()));
}

/** The first cards are held in triage until all exist, so that a mistake in the last starts no work. */
async function allOrNone(client: Client, make: (made: CardSummary[]) => Promise<void>): Promise<CardSummary[]> {
  const made: CardSummary[] = [];
  try {
    await make(made);
  } catch (error) {
    for (const { id } of made) await client.call("board.move", { id, to: "archived" });
    throw error;
  }
  const started: CardSummary[] = [];
  for (const card of made) {
    started.push(card.status === "triage" ? await client.call("board.move", { id: card.id, to: "todo" }) : card);
  }
  return started;
}
