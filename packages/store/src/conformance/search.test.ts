import { expect } from "vitest";
import { ada, addRun, arrival, bo, CHAT, openSession, said } from "./samples.fixture.ts";
import { conform } from "./tables.fixture.ts";

const passage = (digest: string) => ({ path: "MEMORY.md", firstLine: 1, lastLine: 2, digest, text: `text ${digest}` });

conform("search", {
  async "terms of any script match whole, unstemmed, and only in their scope"({ messageIndex }) {
    const terms = messageIndex.termsOf("main", ada);
    const words = ["the", "running", "2026", "привет", "λόγος", "東京", "한국", "مرحبا", "שלום", "हिन्दी", "ไทย", "𠮷"];
    for (const [index, word] of words.entries()) await terms.add(index + 1, [word, "all", word]);

    for (const [index, word] of words.entries()) expect(await terms.having([word, "all"], 9)).toEqual([index + 1]);
    for (const word of ["run", "東", "приве"]) expect(await terms.having([word], 9)).toEqual([]);
    expect(await terms.having(["the", "running"], 9)).toEqual([]);
    expect(await terms.having(["all"], 2)).toEqual([12, 11]);
    expect(await messageIndex.termsOf("main", bo).having(["all"], 9)).toEqual([]);
    expect(await messageIndex.termsOf("ops", ada).having(["all"], 9)).toEqual([]);
    await terms.remove(12);
    expect(await terms.having(["all"], 1)).toEqual([11]);
  },

  async "a document may be indexed twice, as by two gateways, or have very many terms"({ messageIndex }) {
    const terms = messageIndex.termsOf("main", ada);
    await terms.add(1, ["old"]);
    await terms.add(1, ["new"]);
    expect([await terms.having(["old"], 9), await terms.having(["new"], 9)]).toEqual([[], [1]]);

    await terms.add(
      2,
      Array.from({ length: 60_000 }, (_, index) => `東京${index}`),
    );
    expect(await terms.having(["東京0", "東京9999", "東京59999"], 9)).toEqual([2]);
  },

  async "a search for words ignores their case in any alphabet, and takes no pattern"({ inbox }) {
    const texts = ["Éclair", "ПРИВЕТ мир", "οδός", "Straße", "100%_a!\\", "100 x a", "東京"];
    for (const text of texts) await inbox.add(arrival(text, text));
    const searches = ["éCLAIR", "привет МИР", "ΟΔΌΣ", "STRAße", "0%_A!\\", "100 X", "京"];
    for (const [index, search] of searches.entries()) {
      expect(await inbox.list({ search, limit: 9 })).toMatchObject([{ excerpt: texts[index] }]);
    }
    const alphabets = String.fromCodePoint(...Array.from({ length: 1200 }, (_, index) => 0xc0 + index));
    expect(await inbox.list({ search: alphabets, limit: 9 })).toEqual([]);
  },

  async "messages are measured in bytes, and those that were refused are left out"(tx) {
    const sessions = tx.sessionsOf("main");
    await openSession(tx);
    await addRun(tx, "r");
    const [first, second] = [
      await sessions.append(CHAT, "r", said("東京")),
      await sessions.append(CHAT, "r", said("")),
    ];
    await sessions.withhold(second.id, "all");

    expect(await tx.messageIndex.lastId()).toBe(second.id);
    expect(await tx.messageIndex.sizes(0, first.id, 9)).toEqual([
      { id: first.id, bytes: Buffer.byteLength(JSON.stringify(first.message)) },
    ]);
    expect(await tx.messageIndex.between(first.id, second.id)).toMatchObject([
      { id: first.id, audience: ada, runKind: "turn", rootId: "r", message: said("東京") },
    ]);
  },

  async "a memory's passages and vectors stay within its scope"(tx) {
    const [index, other] = [tx.memoryIndexOf("ada"), tx.memoryIndexOf("bo")];
    for (const [path, stamp] of [
      ["a", "1"],
      ["b", "1"],
      ["a", "2"],
    ] as const)
      await index.stamp(path, stamp);
    await index.forgetStamp("b");
    expect([[...(await index.stamps())], (await other.stamps()).size]).toEqual([[["a", "2"]], 0]);

    for (const digest of ["x", "Y", "x"]) await index.add(passage(digest), [digest.toLowerCase()]);
    await other.add(passage("Y"), ["y"]);
    const [first, second, third] = (await index.placesIn("MEMORY.md")).map(({ id }) => id) as [number, number, number];
    expect([await index.passage(second), await other.passage(second)]).toEqual([
      { ...passage("Y"), id: second },
      undefined,
    ]);
    expect(await index.idsWith("x")).toEqual([first, third]);

    const vector = Float32Array.of(0.5, -1);
    await other.addVector("m", "Y", vector);
    for (const digest of ["x", "x"]) await index.addVector("m", digest, vector);
    expect(await index.withoutVector("m", 9)).toEqual([{ digest: "Y", text: "text Y" }]);
    await index.addVector("m", "Y", vector);
    expect(await index.vectors("m", "", 9)).toEqual([
      { digest: "Y", vector },
      { digest: "x", vector },
    ]);

    await other.remove(first);
    await index.remove(second);
    await index.dropUnusedVectors();
    expect([await index.terms.having(["x"], 9), await index.terms.having(["y"], 9)]).toEqual([[third, first], []]);
    expect([await index.vectors("m", "", 9), await other.vectors("m", "", 9)]).toEqual([
      [{ digest: "x", vector }],
      [{ digest: "Y", vector }],
    ]);
  },
});
