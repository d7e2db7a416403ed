import type { DeliveryEvent, RoundEvent, RoundMessage, RoundState } from "@switchyard/protocol";
import { expect } from "vitest";
import type { Goal } from "../tables/goals.ts";
import type { Letter } from "../tables/letters.ts";
import type { StoredWorkflow, Unit } from "../tables/workflows.ts";
import { ada, addCard, address, addRun, bo, idsOf, origin, partial } from "./samples.fixture.ts";
import { conform, START } from "./tables.fixture.ts";

conform("projects", {
  async "cards are taken by priority, counted, and found by a key until archived"(tx) {
    const { cards } = tx;
    const low = await addCard(tx, { assignee: "b", tenant: "t" }, "key");
    const high = await addCard(tx, { assignee: "b", priority: 5 });
    await addCard(tx, { assignee: "b", priority: 9, retryAt: START + 1 });
    await addCard(tx, { assignee: "a" });
    await addCard(tx);
    expect(await cards.next("b")).toEqual(high);
    expect([await cards.count("ready"), await cards.count("ready", "b")]).toEqual([5, 3]);
    expect(await cards.readyAssignees()).toEqual(["a", "b"]);
    expect((await cards.stats()).map(({ assignee, count }) => `${assignee} ${count}`)).toEqual([
      "null 1",
      "a 1",
      "b 3",
    ]);
    expect(
      await cards.list({ board: "main", assignee: "b", tenant: "t", audience: ada, before: high.id, limit: 9 }),
    ).toEqual([low]);

    expect([await cards.add(low, "key"), await cards.withKey("key")]).toEqual([undefined, low]);
    await cards.save({ ...low, status: "archived" });
    expect([await cards.withKey("key"), (await cards.find(low.id))?.status]).toEqual([undefined, "archived"]);
    expect(idsOf(await cards.list({ status: "archived", limit: 9 }))).toEqual([low.id]);
  },

  async "a card waits for its parents, at any distance"(tx) {
    const { cards } = tx;
    const [top, middle, bottom] = [await addCard(tx, { completedAt: START }), await addCard(tx), await addCard(tx)];
    expect([await cards.link(middle.id, bottom.id), await cards.link(middle.id, bottom.id)]).toEqual([true, false]);
    await cards.link(top.id, middle.id);
    expect(await cards.parentsOf([bottom.id, middle.id])).toEqual([
      { childId: middle.id, id: top.id, status: "ready", completedAt: START },
      { childId: bottom.id, id: middle.id, status: "ready", completedAt: null },
    ]);
    expect([await cards.hasOpenParents(middle.id), await cards.hasOpenParents(bottom.id)]).toEqual([false, true]);
    expect([await cards.descendsFrom(bottom.id, top.id), await cards.descendsFrom(top.id, bottom.id)]).toEqual([
      true,
      false,
    ]);
    expect(await cards.childrenOf(top.id)).toEqual([middle.id]);
    expect([await cards.unlink(top.id, middle.id), await cards.unlink(top.id, middle.id)]).toEqual([true, false]);
  },

  async "a card gathers attempts, entries and artifacts"({ cardRecords: records }) {
    const first = await records.addAttempt(partial({ cardId: 1, reminders: 0 }));
    const second = await records.addAttempt(partial({ cardId: 1, reminders: 0 }));
    await records.saveAttempt({ ...first, reminders: 2 });
    expect(await records.attempts(1, 9)).toEqual([{ ...first, reminders: 2 }, second]);
    expect(await records.attempt(second.id)).toEqual(second);

    for (const text of ["a", "b", "c"]) await records.addEntry({ cardId: 1, kind: "comment", by: "ada", text });
    expect(await records.entries(1, { kind: "comment", limit: 2 })).toMatchObject([
      { text: "b", by: "ada", at: START },
      { text: "c" },
    ]);

    const file = { name: "a.bin", mediaType: "application/octet-stream", bytes: Buffer.from([0, 1]) };
    for (const each of [{ ...file, bytes: Buffer.alloc(9) }, file, { ...file, name: "B.bin" }])
      await records.addArtifact(1, each);
    expect(await records.artifacts(1)).toEqual([
      { name: "B.bin", bytes: 2 },
      { name: "a.bin", bytes: 2 },
    ]);
    expect(await records.artifact(1, "a.bin")).toEqual(file);
  },

  async "a schedule's occurrences show their deliveries, and go with it"(tx) {
    const { schedules } = tx;
    const schedule = await schedules.add(partial({ agentId: "main", name: "a" }));
    const other = await schedules.add(partial({ agentId: "ops", name: "b" }));
    await schedules.save({ ...schedule, name: "c" });
    expect([await schedules.list(), await schedules.list("ops")]).toEqual([
      [{ ...schedule, name: "c" }, other],
      [other],
    ]);

    const due = { scheduleId: schedule.id, dueAt: START, note: null, result: null, runId: null, cardId: null };
    const first = await schedules.addOccurrence({ ...due, status: "running" });
    const second = await schedules.addOccurrence({ ...due, status: "running" });
    await schedules.saveOccurrence(
      { ...first, status: "succeeded" },
      await tx.outbox.add({ address, text: "", format: "plain" }, "sent"),
    );
    expect(await schedules.occurrences(schedule.id, { limit: 9 })).toEqual([
      second,
      { ...first, status: "succeeded", delivery: "sent" },
    ]);
    expect(await schedules.occurrences(schedule.id, { status: "running", limit: 9 })).toEqual([second]);
    await schedules.remove(schedule.id);
    expect([await schedules.find(schedule.id), await schedules.occurrences(schedule.id, { limit: 9 })]).toEqual([
      undefined,
      [],
    ]);

    await addRun(tx, "r1", { origin: { ...origin, instructions: "old" } });
    await addRun(tx, "r2");
    await addRun(tx, "r3", { sessionKey: "other", origin: { ...origin, audience: bo } });
    expect(await schedules.conversationsOf("main")).toEqual([{ ...origin, audience: bo }, origin]);
  },

  async "a hook's calls are the same by key or by body, and never for lack of both"({ hookCalls }) {
    const call = { hook: "deploy", status: "pending", target: "owners" } as const;
    const first = await hookCalls.add(call, { key: "k", body: "b" });
    const bare = [await hookCalls.add(call, {}), await hookCalls.add(call, {})];
    const saved = { ...first, runId: "r", cardId: 4, repeats: 1 };
    await hookCalls.save(saved);
    expect([
      await hookCalls.sameAs("deploy", { key: "k", body: "x" }),
      await hookCalls.sameAs("deploy", { body: "b" }),
    ]).toEqual([saved, saved]);
    expect([await hookCalls.sameAs("other", { key: "k" }), await hookCalls.sameAs("deploy", {})]).toEqual([
      undefined,
      undefined,
    ]);
    expect([await hookCalls.find(first.id), await hookCalls.ofCard(4), await hookCalls.countPending("deploy")]).toEqual(
      [saved, saved, 3],
    );
    expect(idsOf(await hookCalls.list({ hook: "deploy", before: bare[1]!.id, limit: 9 }))).toEqual([
      bare[0]!.id,
      first.id,
    ]);
  },

  async "a workflow's units keep their order when one is saved again"({ workflows, goals }) {
    const state = { events: [], finished: 0, keyPrefix: "r" };
    const flow: StoredWorkflow = { runId: "r", state, definition: partial({ name: "ship" }), called: {}, inputs: {} };
    await workflows.add(flow);
    await workflows.saveState("r", { ...state, finished: 1 });
    expect(await workflows.find("r")).toEqual({ ...flow, state: { ...state, finished: 1 } });
    for (const [retries, key] of ["a", "b", "a"].entries())
      await workflows.saveUnit("r", partial<Unit>({ key, retries }));
    expect(await workflows.units("r")).toEqual([
      { key: "a", retries: 2 },
      { key: "b", retries: 1 },
    ]);

    for (const stalls of [0, 1]) await goals.save("r", partial<Goal>({ text: "Ship it", stalls }));
    expect(await goals.get("r")).toEqual({ text: "Ship it", stalls: 1 });
  },

  async "teams are listed by audience and life, with their latest messages"({ teams }) {
    const first = await teams.add(partial({ origin, endedAt: null }));
    const second = await teams.add(partial({ origin, endedAt: null }));
    await teams.save({ ...first, endedAt: START });
    expect(await teams.list({ audience: ada, liveOnly: true, limit: 9 })).toEqual([second]);
    expect(await teams.list({ before: second.id, limit: 9 })).toEqual([{ ...first, endedAt: START }]);
    expect(await teams.find(second.id)).toEqual(second);

    const ids: number[] = [];
    for (const text of ["a", "b", "c"]) ids.push(await teams.addMessage(first.id, partial({ text })));
    expect(await teams.message(ids[0]!)).toEqual({ id: ids[0], text: "a" });
    expect(idsOf(await teams.messages(first.id, 2))).toEqual(ids.slice(1));
  },

  async "letters are open, unread or taken, and seats are held"({ letters }) {
    const [first, second] = ["m1", "m2"].map((messageId) =>
      partial<Letter>({ space: "team:1", messageId, recipient: "bo", arrived: [1] }),
    ) as [Letter, Letter];
    for (const letter of [first, second, first]) await letters.save(letter);
    expect(await letters.unread("team:1", "bo", 9)).toEqual([first, second]);
    const taken: Letter = { ...first, outcome: "confirmed", takenBy: "r" };
    await letters.save(taken);
    expect([await letters.open("team:1"), await letters.lastTaken("team:1", "bo", 9)]).toEqual([[second], [taken]]);
    expect([await letters.find("team:1", "m1", "bo"), await letters.of("team:1", ["m2", "m1"])]).toEqual([
      taken,
      [taken, second],
    ]);

    const event: DeliveryEvent = { kind: "stored", messageId: "m1", recipient: "bo", attempt: 1, at: START };
    await letters.log("team:1", [event, { ...event, attempt: 2 }]);
    const lastId = await letters.lastEventId("team:1");
    expect(await letters.events("team:1", lastId - 1, 9)).toEqual([{ ...event, attempt: 2, id: lastId }]);

    const seat = (name: string, isCalled: boolean) => ({ space: "team:1", name, runId: `run-${name}`, isCalled });
    for (const each of [seat("a", false), seat("b", false), seat("a", true)]) await letters.saveSeat(each);
    expect(await letters.seats({ space: "team:1" })).toEqual([seat("a", true), seat("b", false)]);
    await letters.leaveSeat("run-a");
    expect([await letters.seats({ runId: "run-a" }), await letters.seats({ space: "team:1", name: "b" })]).toEqual([
      [],
      [seat("b", false)],
    ]);
  },

  async "a round keeps its state and its log"({ rounds, forecasts }) {
    const open = await rounds.add({ origin }, partial({ phase: "discussing" }));
    const { id, watch } = await rounds.add({ origin }, open.state);
    await rounds.saveState(id, partial<RoundState>({ phase: "closed" }));
    await rounds.saveWatch(id, { ...watch, elapsedMs: 5 });
    await rounds.saveResult(id, "agreed");
    expect(await rounds.lock(id)).toMatchObject({ origin, watch: { elapsedMs: 5 }, result: "agreed", closedAt: START });
    expect([await rounds.phaseOf(id), await rounds.find(open.id)]).toEqual(["closed", open]);
    expect(await rounds.list({ isOpen: true, limit: 9 })).toEqual([open]);
    expect(await rounds.list({ isOpen: false, before: id, limit: 9 })).toEqual([]);

    const [first, second] = ["m2", "m1"].map(
      (name) => ({ id: name, from: "bo", type: "view" }) as unknown as RoundMessage,
    );
    const excused = { kind: "excused" } as RoundEvent;
    const events = [
      { kind: "message", message: first },
      excused,
      excused,
      { kind: "message", message: second },
    ] as RoundEvent[];
    const logged = [];
    for (const event of events) logged.push(await rounds.log(id, event));
    expect(await rounds.events(id, { after: logged[0]!.seq, limit: 2 })).toEqual(logged.slice(1, 3));
    expect(await rounds.events(id, { before: logged[2]!.seq, limit: 1 })).toEqual([logged[1]]);
    expect(await rounds.eventsOfKind(id, ["excused"])).toEqual([excused, excused]);
    expect([await rounds.messages(id, ["m1", "m2"]), await rounds.lastSentBy(id, "bo", 1)]).toEqual([
      [first, second],
      [second],
    ]);

    for (const place of [2, 1]) await forecasts.add(id, { place } as never);
    expect(await forecasts.moves(id)).toMatchObject([{ place: 2, at: START }, { place: 1 }]);
  },
});
