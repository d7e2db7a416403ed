import { expect } from "vitest";
import { conversationKey } from "../tables/chat-keys.ts";
import type { HeldMessage } from "../tables/held-messages.ts";
import { ada, address, arrival, bo, CHAT, idsOf, openSession, origin, partial, said } from "./samples.fixture.ts";
import { conform, START } from "./tables.fixture.ts";

conform("conversations", {
  async "the inbox takes a message once, and tells an edit from a copy"({ inbox }) {
    const first = (await inbox.add(arrival("a", "Hello")))!;
    expect(await inbox.add(arrival("a", "Hello"))).toBeUndefined();
    const second = (await inbox.add(arrival("b", "Hello")))!;
    expect(await inbox.isUnchanged(second, arrival("b", "Hello"))).toBe(true);
    expect(await inbox.isUnchanged(second, arrival("b", "Bye"))).toBe(false);
    await inbox.decide(first, { fate: "answered", runId: "r" });

    expect(idsOf(await inbox.list({ channel: "telegram", senderId: "1", chatId: "1", limit: 9 }))).toEqual([
      second,
      first,
    ]);
    expect(await inbox.list({ search: "hELL", before: second, limit: 9 })).toMatchObject([
      {
        id: first,
        senderName: "Ada",
        excerpt: "Hello",
        receivedAt: START,
        fate: "answered",
        setting: null,
        runId: "r",
      },
    ]);
  },

  async "held messages keep their order when one is saved again"({ held }) {
    const [first, second] = [1, 2].map((inboxId) => partial<HeldMessage>({ inboxId, origin, tries: 0 }));
    await held.add(first!);
    await held.add(second!);
    await held.save({ ...first!, tries: 1 });
    expect(await held.in(conversationKey(address))).toEqual([{ ...first, tries: 1 }, second]);
    expect([await held.remove(1), await held.remove(1), await held.count()]).toEqual([true, false, 1]);
    expect([await held.find(1), await held.find(2)]).toEqual([undefined, second]);
  },

  async "the newest notes are read once, by those whom they are for"({ notes }) {
    for (const text of ["a", "b", "c"]) await notes.add("chat", said(text), { limit: 2 });
    await notes.add("chat", said("for 1"), { senderId: "1", limit: 2 });
    await notes.add("chat", said("for 2"), { senderId: "2", limit: 2 });
    expect(await notes.take("chat", "1")).toEqual(["b", "c", "for 1"].map(said));
    expect(await notes.take("chat", "1")).toEqual([]);
    await notes.clear("chat");
    expect(await notes.take("chat", "2")).toEqual([]);
  },

  async "marks are listed by prefix, in the order of their bytes"({ marks }) {
    await marks.set("s", { "é:b": "1", "é:B": "2", "é:a": "3", "É:a": "4", "é:gone": "5" });
    await marks.set("s", { "é:B": "6", "é:gone": null });
    expect([...(await marks.list("s", "é:"))].join(" ")).toBe("é:B,6 é:a,3 é:b,1");
    expect((await marks.list("s", "")).size).toBe(4);
    expect([await marks.get("s", "É:a"), await marks.get("other", "É:a")]).toEqual(["4", undefined]);
  },

  async "a delivery keeps its progress and its file"({ outbox }) {
    const buttons = [{ id: "b", label: "Yes" }];
    const first = await outbox.add({ address, text: "a.png", format: "plain", runId: "r", buttons }, "pending");
    const second = await outbox.add({ address, text: "b", format: "plain", replacesId: first }, "sent");
    const progress = {
      status: "failed" as const,
      messageIds: ["9", null],
      failures: 2,
      doubts: 1,
      triedAt: START,
      error: "no",
    };
    await outbox.save({ ...(await outbox.get(first)), ...progress });
    const saved = await outbox.get(first);
    expect(saved).toMatchObject({ ...progress, address, buttons, runId: "r", replacesId: null, createdAt: START });
    expect(idsOf(await outbox.withStatus(["failed", "sent"], { limit: 9 }))).toEqual([second, first]);
    expect(await outbox.withStatus(["sent"], { before: second, limit: 9 })).toEqual([]);
    expect(await outbox.sentTo(address, { runId: "r", limit: 9 })).toEqual([saved]);
    expect(await outbox.count(["failed", "pending"])).toBe(1);

    const file = { name: "a.png", mediaType: "image/png", bytes: Buffer.from([0, 255, 1]) };
    await outbox.attachFile(first, file);
    expect(await outbox.fileOf(saved)).toEqual(file);
    await outbox.dropFile(first);
    await expect(outbox.fileOf(saved)).rejects.toThrow("no result");
  },

  async "a button works until it is spent or expires"({ buttons }, clock) {
    const button = { id: "a", deliveryId: 1, action: "approve", value: "4", pressers: ["1"], expiresAt: START + 5 };
    await buttons.add([button, { ...button, id: "b", deliveryId: 2 }]);
    await buttons.spend(2);
    expect([await buttons.find("a"), await buttons.find("b")]).toEqual([button, undefined]);
    clock.now += 5;
    expect(await buttons.find("a")).toBeUndefined();
  },

  async "a pairing code works once, and owners are listed first"({ pairing }) {
    const person = { channel: "telegram", accountId: "b", senderId: "1", senderName: "Ada" };
    const request = { ...person, code: "XY", address, expiresAt: START + 5 };
    await pairing.addRequest(request);
    await pairing.addRequest({ ...request, senderId: "2", code: "AB" });
    expect((await pairing.requests()).map(({ code }) => code)).toEqual(["AB", "XY"]);
    expect([await pairing.takeRequest("telegram", "XY"), await pairing.takeRequest("telegram", "XY")]).toEqual([
      request,
      undefined,
    ]);

    const onB = { ...person, isOwner: false };
    const [onA, owner] = [
      { ...onB, accountId: "a" },
      { ...onB, senderId: "2", isOwner: true },
    ];
    for (const sender of [onB, onB, onA, owner]) await pairing.pair(sender);
    expect(await pairing.paired()).toEqual([owner, onA, onB]);
    expect(await pairing.pairingsOf("telegram", "1")).toEqual([onA, onB]);
    expect(await pairing.revoke("telegram", "1")).toBe(2);
  },

  async "a session is private until another speaks, and no other agent reaches it"(tx) {
    const [main, other] = [tx.sessionsOf("main"), tx.sessionsOf("other")];
    await openSession(tx);
    await main.open({ key: "a-child", label: "", parentKey: CHAT, rootKey: CHAT }, ada);
    await main.append(CHAT, "r", said("secret"));
    await main.choose(CHAT, { model: "m" });
    await main.saveContext(CHAT, { keptIds: [1] });
    expect(await main.find(CHAT)).toMatchObject({
      activeAt: START,
      choices: { model: "m" },
      context: { keptIds: [1] },
    });
    expect((await main.list(ada, { under: CHAT, limit: 9 })).map(({ key }) => key)).toEqual(["a-child", CHAT]);
    expect(await main.list(bo, { key: CHAT, limit: 9 })).toEqual([]);
    expect([await other.window(CHAT), await other.last(CHAT, 9), await other.list(ada, { limit: 9 })]).toEqual([
      [],
      [],
      [],
    ]);

    await openSession(tx);
    expect(await main.isPrivateTo(CHAT, ada)).toBe(true);
    await openSession(tx, CHAT, bo);
    expect([await main.isPrivateTo(CHAT, ada), await main.isPrivateTo(CHAT, bo)]).toEqual([false, false]);
    await main.startAfresh(CHAT);
    await openSession(tx, CHAT, bo);
    expect([await main.isPrivateTo(CHAT, bo), await main.window(CHAT)]).toEqual([true, []]);
  },

  async "a transcript is read from its summary on, searched and paged"(tx) {
    const { sessionReports: reports } = tx;
    const sessions = tx.sessionsOf("main");
    await openSession(tx);
    await openSession(tx, "empty");
    const ids: number[] = [];
    for (const text of ["one", 'Ein "Übel"', "three", "four"])
      ids.push((await sessions.append(CHAT, text, said(text))).id);
    const summary = { text: "so far", at: 0, before: ids[2]!, tokensBefore: 2, tokensAfter: 1 };
    await sessions.saveSummary(CHAT, { summary });
    await sessions.withhold(ids[2]!, "all");

    expect(idsOf(await sessions.window(CHAT, [ids[0]!]))).toEqual([ids[0], ids[2], ids[3]]);
    expect(await sessions.last(CHAT, 2)).toMatchObject([
      { withheld: "all" },
      { withheld: null, message: said("four") },
    ]);
    expect(await sessions.inputsOf(CHAT, "one")).toEqual([said("one")]);
    expect(await reports.list({ agentId: "main", search: '"übel"', offset: 0, limit: 9 })).toMatchObject([
      { key: CHAT, sample: said('Ein "Übel"') },
    ]);
    expect(await reports.list({ offset: 1, limit: 9 })).toMatchObject([{ key: "empty", sample: undefined }]);
    expect(await reports.messages({ sessionKey: CHAT, before: ids[3], limit: 2 })).toMatchObject([
      { isWithheld: true },
      { summary: "so far" },
    ]);
    expect(await reports.page(CHAT, ids[0]!, { messages: 9, bytes: 1 })).toMatchObject({
      messages: [{ id: ids[1] }],
      hasMore: true,
    });
    expect((await reports.page(CHAT, 0, { messages: 4, bytes: 9999 })).hasMore).toBe(false);
    expect(await reports.agentOf(CHAT)).toBe("main");
  },
});
