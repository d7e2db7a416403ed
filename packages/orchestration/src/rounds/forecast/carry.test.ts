import type { Audience } from "@switchyard/protocol";
import { operatorOrigin } from "@switchyard/runtime";
import { Store } from "@switchyard/store";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { initialState } from "../guard/state.ts";
import { carriedMove } from "./carry.ts";
import { recordMove } from "./log.ts";
import { after, emptyForecast } from "./state.ts";

const TERMS = { topic: "Why?", lead: "l", members: ["a"], maxQuestions: 1, maxOpenQuestions: 1, deadlineSeconds: 9 };

test("only its own audience or an owner carries a round forward, and to others it does not exist", async () => {
  const home = mkdtempSync(join(tmpdir(), "switchyard-forecast-"));
  const store = await Store.open(join(home, "store.db"), Date.now);
  onTestFinished(async () => {
    await store.close();
    rmSync(home, { recursive: true });
  });
  const originOf = (audience: Audience) => ({ ...operatorOrigin("rounds"), audience });
  const team: Audience = { kind: "group", id: "team", isOwner: false };
  const id = await store.transaction(async (tx) => {
    const state = { ...initialState({ ...TERMS, forecast: true }), phase: "closed" as const };
    const round = await tx.rounds.add({ origin: originOf(team) }, state);
    await recordMove(tx, round.id, { by: "a", changes: [{ kind: "proposed", id: "h1", text: "Rain", parents: [] }] });
    return round.id;
  });
  const carriedBy = async (audience: Audience) =>
    after(emptyForecast(id + 1), [await carriedMove(store.read, originOf(audience), id)]).hypotheses.get("h1")?.text;

  expect(await carriedBy(team)).toBe("Rain");
  expect(await carriedBy({ kind: "person", id: "ada", isOwner: true })).toBe("Rain");
  await expect(carriedBy({ ...team, id: "family" })).rejects.toThrow(`There is no round ${id}`);
  await expect(carriedBy({ ...team, kind: "person" })).rejects.toThrow(`There is no round ${id}`);
});
