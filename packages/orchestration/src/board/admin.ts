import { type CardSummary, type MethodHandlers, type MethodName, RequestError } from "@switchyard/protocol";
import { OPERATOR_KEY, operatorOrigin, type Services } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import { briefOf } from "./brief.ts";
import { claimByHand, heartbeat } from "./claims.ts";
import { commentOn, createCard, editCard, linkCards, unlinkCards } from "./create.ts";
import { cardNamed, type Desk, openDesk } from "./desk.ts";
import { blockByWorker, complete, moveTo, requireHolder } from "./moves.ts";
import { subscribe } from "./notify.ts";
import { summariesOf, summaryOf } from "./reports.ts";
import { startTriage } from "./triage.ts";

export type BoardMethods = MethodHandlers<Extract<MethodName, `board.${string}`>>;

const MAX_RECORDS = 200;

export function boardMethods(services: Services): BoardMethods {
  const { store, config } = services;
  const { read } = store;
  const atDesk = <Result>(body: (desk: Desk) => Promise<Result>): Promise<Result> =>
    store.transaction(async (tx) => body(openDesk(services, tx, OPERATOR_KEY)));
  const change = (id: number, body: (desk: Desk, card: Card) => Promise<Card>): Promise<CardSummary> =>
    atDesk(async (desk) => summaryOf(desk.tx, await body(desk, await cardNamed(desk.tx, id))));

  return {
    "board.list": async (filter) => summariesOf(read, await read.cards.list(filter)),
    "board.stats": () => read.cards.stats(),
    async "board.get"({ id }) {
      const card = await summaryOf(read, await cardNamed(read, id));
      return {
        ...card,
        children: await read.cards.childrenOf(id),
        artifacts: await read.cardRecords.artifacts(id),
        subscribers: card.subscribers.map(({ origin, mode }) => ({ address: origin.address, mode })),
        attempts: await read.cardRecords.attempts(id, MAX_RECORDS),
        history: await read.cardRecords.entries(id, { limit: MAX_RECORDS }),
        brief: await briefOf(read, card),
      };
    },
    async "board.artifact"({ id, name }) {
      const file = await read.cardRecords.artifact(id, name);
      if (!file) throw new RequestError("not_found", `Card ${id} has no artifact "${name}".`);
      return { mediaType: file.mediaType, base64: Buffer.from(file.bytes).toString("base64") };
    },
    "board.create": (draft) =>
      atDesk(async (desk) =>
        summaryOf(desk.tx, await createCard(desk, draft, { origin: operatorOrigin("board"), subscribers: [] })),
      ),
    "board.edit": ({ id, ...changes }) => change(id, (desk, card) => editCard(desk, card, changes)),
    "board.move": ({ id, to, text = "", metadata, attempt }) =>
      change(id, async (desk, card) => {
        if (attempt === undefined) return moveTo(desk, card, to, text, metadata);
        const { runId } = await requireHolder(desk, card, { id: attempt });
        if (runId === null && to === "done") return complete(desk, card, { summary: text, metadata }, true);
        if (runId === null && to === "blocked") return blockByWorker(desk, card, "needs_input", text);
        return moveTo(desk, card, to, text, metadata);
      }),
    "board.link": ({ parentId, childId }) =>
      change(childId, async (desk, child) => linkCards(desk, await cardNamed(desk.tx, parentId), child)),
    "board.unlink": ({ parentId, childId }) =>
      change(childId, async (desk, child) => unlinkCards(desk, await cardNamed(desk.tx, parentId), child)),
    "board.comment": ({ id, text }) => change(id, (desk, card) => commentOn(desk, card, text)),
    "board.claim": ({ id }) => atDesk(async (desk) => claimByHand(desk, await cardNamed(desk.tx, id))),
    "board.heartbeat": ({ id, attempt, note }) =>
      atDesk(async (desk) => {
        const card = await cardNamed(desk.tx, id);
        if (attempt !== undefined) await requireHolder(desk, card, { id: attempt });
        return heartbeat(desk, card, note);
      }),
    "board.triage": ({ id, how }) => atDesk(async (desk) => startTriage(desk, await cardNamed(desk.tx, id), how)),
    async "board.subscribe"({ id, address, mode }) {
      const { channel, accountId } = address;
      const hasAccount = config().accounts.some(
        ({ connection }) => connection.channel === channel && connection.accountId === accountId,
      );
      if (mode && !hasAccount)
        throw new RequestError("not_found", `There is no enabled account "${accountId}" on ${channel}.`);
      if (mode && mode !== "notify") {
        throw new RequestError(
          "bad_request",
          "Only a chat itself can ask to have its agent woken: /kanban follow there.",
        );
      }
      return change(id, (desk, card) =>
        subscribe(desk, card, { origin: { ...operatorOrigin("board"), address } }, mode),
      );
    },
  };
}
