// Random changes against a real store. No worker runs: the test ends their runs, and lets time pass.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ConfigError, loadConfig } from "@switchyard/config";
import {
  BLOCK_KINDS,
  CARD_MOVES,
  CARD_STATUSES,
  type CardMove,
  type CardStatus,
  cardDraftSchema,
  RequestError,
} from "@switchyard/protocol";
import { cancelRun, endRun, type Services } from "@switchyard/runtime";
import { Store } from "@switchyard/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boardMethods } from "./admin.ts";
import { timeHasCome } from "./claims.ts";
import { cardNamed, type Desk, openDesk } from "./desk.ts";
import { boardFeature } from "./feature.ts";
import { heldBy } from "./holder.ts";
import { blockByWorker } from "./moves.ts";

const CAPS = { solo: 1, pair: 2 };

async function openBoard() {
  const home = mkdtempSync(join(tmpdir(), "switchyard-board-"));
  const list = Object.entries(CAPS).map(([id, maxInProgress]) => ({
    id,
    default: id === "solo",
    kanban: { maxInProgress },
  }));
  writeFileSync(join(home, "switchyard.yaml"), JSON.stringify({ agents: { list } }));
  const { config, diagnostics } = loadConfig({ home, env: { HOME: tmpdir() } });
  if (!config) throw new ConfigError(diagnostics);
  let now = 1_000_000;
  const store = await Store.open(join(home, "store.db"), () => now);
  const services = { store, config: () => config, redact: (text: string) => text } as Services;
  store.listen(boardFeature(services).onEvent!);

  const faults: string[] = [];
  const statuses = new Map<number, CardStatus>();
  store.listen(async (tx, { event, payload }) => {
    if (event !== "card.changed") return;
    const { cardId, status, change } = payload;
    const parents = await tx.cards.parentsOf([cardId]);
    tx.afterCommit(() => {
      const before = statuses.get(cardId) ?? status;
      const move = (CARD_MOVES as Record<string, CardMove>)[change];
      const isListed = move ? move.from.includes(before) && move.to.includes(status) : before === status;
      if (!isListed) faults.push(`${change} took card ${cardId} from ${before} to ${status}`);
      if (change === "claim" && parents.some(({ completedAt }) => completedAt === null))
        faults.push(`card ${cardId} began before its parents were completed`);
      statuses.set(cardId, status);
    });
  });

  const atDesk = <Result>(body: (desk: Desk) => Promise<Result>) =>
    store.transaction(async (tx) => body(openDesk(services, tx, "test")));
  const methods = boardMethods(services);
  return {
    store,
    config,
    methods,
    faults,
    statuses,
    atDesk,
    create: async (draft: object) => methods["board.create"](cardDraftSchema.parse({ title: "card", ...draft }), ""),
    async pass(ms: number) {
      now += ms;
      for (const id of statuses.keys()) await atDesk(async (desk) => timeHasCome(desk, await cardNamed(desk.tx, id)));
    },
    async [Symbol.asyncDispose]() {
      await store.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
type Board = Awaited<ReturnType<typeof openBoard>>;

const OPERATIONS = "create create create link link unlink move move assign claim triage end end end block pass";
const operation = fc.record({
  name: fc.constantFrom(...OPERATIONS.split(" ")),
  one: fc.nat(50),
  other: fc.nat(50),
  assignee: fc.constantFrom("solo", "pair", "pair", undefined),
});

async function apply(
  board: Board,
  { name, one, other, assignee }: typeof operation extends fc.Arbitrary<infer T> ? T : never,
) {
  const { methods, statuses, config } = board;
  const [id, otherId] = [1 + (one % (statuses.size || 1)), 1 + (other % (statuses.size || 1))];
  const pick = <Item>(items: readonly Item[]) => items[other % items.length]!;
  const live = await board.store.read.runs.live();
  const run = live[one % live.length];

  if (name === "create") {
    const parents = one % 2 && statuses.size > 0 ? [id, otherId] : [];
    return board.create({ assignee, parents, priority: other % 3, triage: one % 7 === 6 });
  }
  if (name === "link") return methods["board.link"]({ parentId: id, childId: otherId }, "");
  if (name === "unlink") return methods["board.unlink"]({ parentId: id, childId: otherId }, "");
  if (name === "move") return methods["board.move"]({ id, to: pick(CARD_STATUSES) }, "");
  if (name === "assign") return methods["board.edit"]({ id, assignee: assignee ?? null }, "");
  if (name === "claim") return methods["board.claim"]({ id }, "");
  if (name === "triage") return methods["board.triage"]({ id, how: "decompose" }, "");
  if (name === "pass") return board.pass(pick([2000, 1_000_000]));
  if (!run) return undefined;

  return board.atDesk(async (desk) => {
    const { card, attempt } = (await heldBy(desk.tx, run))!;
    if (name === "block" && attempt.purpose === "work") await blockByWorker(desk, card, pick(BLOCK_KINDS), "stuck");
    const part = { title: "part", body: "", assignee: run.agentId };
    const plan = JSON.stringify({ cards: [{ ...part, parents: [1] }, part] });
    const failure = pick([undefined, undefined, "crashed", "rate_limited", "cancelled"] as const);
    if (failure === "cancelled") return cancelRun(desk.tx, run, "stopped", { config });
    const failed = { status: "failed" as const, result: null, error: "broken", failure };
    return endRun(desk.tx, run.id, failure ? failed : { status: "succeeded", result: plan, error: null }, { config });
  });
}

async function brokenRules({ store: { read, now }, statuses, faults }: Board) {
  const live = await read.runs.live();
  const links = await read.cards.parentsOf([...statuses.keys()]);
  const rules: [string, boolean][] = [];
  for (const run of live) rules.push(["every live run holds its card", (await heldBy(read, run)) !== undefined]);
  for (const [agent, cap] of Object.entries(CAPS)) {
    const workers = live.filter(({ agentId, terms }) => agentId === agent && !terms.outputSchema);
    rules.push([`${agent} keeps to its cap`, workers.length <= cap]);
  }

  for (const [id, announced] of statuses) {
    const { status, assignee, attemptId, retryAt } = await cardNamed(read, id);
    const isWaiting = links.some(({ childId, completedAt }) => childId === id && completedAt === null);
    const runId = attemptId && (await read.cardRecords.attempt(attemptId)).runId;
    const isDue = status === "ready" && assignee !== null && retryAt <= now();
    rules.push(
      [`${id} changes only with an event`, status === announced],
      [`${id} is in no cycle`, !(await read.cards.descendsFrom(id, id))],
      [`${id} waits just while a parent is open`, status !== (isWaiting ? "ready" : "todo")],
      [`${id} is held just while it runs`, status === "triage" || (attemptId !== null) === (status === "running")],
      [`${id} is not held by a run that has ended`, !runId || live.some((run) => run.id === runId)],
      [
        `${id} leaves no seat empty`,
        !isDue || (await read.cards.count("running", assignee)) >= CAPS[assignee as "solo"],
      ],
    );
  }
  return [...faults, ...rules.flatMap(([rule, holds]) => (holds ? [] : rule))];
}

test("whatever people and workers do, the board keeps its rules", { timeout: 120_000 }, async () => {
  const property = fc.asyncProperty(fc.array(operation, { minLength: 30, maxLength: 50 }), async (operations) => {
    await using board = await openBoard();
    for (const each of operations) {
      await apply(board, each).catch((error: unknown) => {
        if (!(error instanceof RequestError)) throw error;
      });
      expect(await brokenRules(board)).toEqual([]);
    }
  });
  await fc.assert(property, { numRuns: 20, endOnFailure: true });
});

test("a parent that was archived unfinished releases nothing, until it is unlinked", async () => {
  await using board = await openBoard();
  const { id: parentId } = await board.create({});
  const { id: childId } = await board.create({ assignee: "solo", parents: [parentId] });
  await board.methods["board.move"]({ id: parentId, to: "archived" }, "");
  expect(await board.methods["board.get"]({ id: childId }, "")).toMatchObject({
    status: "todo",
    waitingOn: [{ id: parentId, status: "archived" }],
  });
  expect(await board.methods["board.unlink"]({ parentId, childId }, "")).toMatchObject({ status: "running" });
});

test("a rate limit is waited out without counting as a failure, but not for ever", async () => {
  await using board = await openBoard();
  const { id } = await board.create({ assignee: "solo" });
  const limited = { status: "failed", result: null, error: "429", failure: "rate_limited" } as const;
  const seen: string[] = [];
  for (let live; (live = (await board.store.read.runs.live())[0]); await board.pass(1)) {
    const runId = live.id;
    await board.atDesk(({ tx }) => endRun(tx, runId, limited, { config: board.config }));
    await board.pass(299_999);
    const { status, failures } = await board.methods["board.get"]({ id }, "");
    seen.push(`${status} ${failures}`);
  }
  expect(seen).toEqual([...Array(11).fill("ready 0"), "blocked 1"]);
});

test("a worker whose new parent is done before it blocks starts again, and needs no person", async () => {
  await using board = await openBoard();
  const [{ id: childId }, { id: parentId }] = [await board.create({ assignee: "solo" }), await board.create({})];
  await board.pass(1);
  await board.methods["board.link"]({ parentId, childId }, "");
  await board.methods["board.move"]({ id: parentId, to: "done" }, "");
  const block = () =>
    board.atDesk(async (desk) => blockByWorker(desk, await cardNamed(desk.tx, childId), "dependency", "waits"));
  expect([(await block()).status, (await block()).status]).toEqual(["running", "blocked"]);
});
