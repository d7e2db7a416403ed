// Measures the built gateway's board on a model that answers at once. Linux only, since it reads /proc.
// Arguments: the numbers of cards to drain, by default 1000 and 10000.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gate, type ModelScript, startYard, type Yard } from "@switchyard/testkit";
import { withAgents } from "../home.fixture.ts";
import { call } from "../scripts.ts";

const AGENTS = Array.from({ length: 50 }, (_, index) => `agent-${index}`);
const HAND_OFFS = 100;
/** Keeps the making of cards, which is not timed, within the socket's 200 requests a second. */
const PAUSE_MS = 6;
const MS_PER_TICK = 10;
const DONE = call("kanban_complete", { summary: "Done." });

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const rounded = (value: number) => Number(value.toFixed(2));

function cpuMs(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

const startBoard = (script: ModelScript) =>
  startYard({
    script,
    config(config, yard) {
      withAgents(Object.fromEntries(AGENTS.map((id) => [id, {}])))(config, yard);
      config.kanban = { maxInProgress: AGENTS.length };
    },
  });

/**
 * Makes rows of cards, each waiting for two of the row before, behind a first card that nobody works on. Gives the
 * function that completes that one.
 */
async function plan(yard: Yard, cards: number, width: number) {
  const first = await yard.call("board.create", { title: "Start" });
  const ids: number[] = [];
  for (let index = 0; index < cards; index++) {
    const rowBefore = index - (index % width) - width;
    const parents = rowBefore < 0 ? [first.id] : [ids[index - width]!, ids[rowBefore + ((index + 1) % width)]!];
    const assignee = AGENTS[index % AGENTS.length];
    ids.push((await yard.call("board.create", { title: `Step ${index}`, assignee, parents })).id);
    await sleep(PAUSE_MS);
  }
  return () => yard.call("board.move", { id: first.id, to: "done" });
}

async function requireAllDone(yard: Yard, cards: number) {
  await yard.idle();
  const rows = (await yard.call("board.stats", {})).filter(({ status, assignee }) => status === "done" && assignee);
  const done = rows.reduce((sum, { count }) => sum + count, 0);
  if (done !== cards) throw new Error(`Only ${done} of ${cards} cards are done`);
}

/** Gives when each card's one request reached the model, and what the whole took. */
async function drain(cards: number, width: number) {
  const askedAt: number[] = [];
  const allAsked = gate();
  await using yard = await startBoard(() => {
    if (askedAt.push(performance.now()) === cards) allAsked.open();
    return DONE;
  });
  const release = await plan(yard, cards, width);
  const [began, cpuBefore] = [performance.now(), cpuMs(yard.gateway.pid)];
  await release();
  await allAsked.opened;
  const cost = { wallMs: performance.now() - began, cpuMs: cpuMs(yard.gateway.pid) - cpuBefore };
  await requireAllDone(yard, cards);
  return { askedAt, ...cost };
}

const given = process.argv.slice(2).map(Number);
if (!given.every((size) => Number.isInteger(size) && size > 0)) throw new Error("Give numbers of cards, such as 1000");

// In a chain, the gap between two requests runs from the answer that completes a card to its successor's request.
const { askedAt } = await drain(HAND_OFFS + 1, 1);
const handOffMs = median(askedAt.slice(1).map((at, index) => at - askedAt[index]!));
console.log(`From a card's completion to its successor's request: ${rounded(handOffMs)} ms at the median`);

const rows = [];
for (const cards of given.length > 0 ? given : [1000, 10_000]) {
  const cost = await drain(cards, AGENTS.length);
  rows.push({ cards, wall: cost.wallMs / cards, cpu: cost.cpuMs / cards });
}
const first = rows[0]!;
console.table(
  rows.map(({ cards, wall, cpu }) => ({
    cards,
    wallMsPerCard: rounded(wall),
    cpuMsPerCard: rounded(cpu),
    wallRatio: rounded(wall / first.wall),
    cpuRatio: rounded(cpu / first.cpu),
  })),
);
