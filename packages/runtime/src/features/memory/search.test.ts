import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Audience, type ModelSpec, textContent } from "@switchyard/protocol";
import { type NewRun, Store } from "@switchyard/store";
import { expect, test } from "vitest";
import { MemorySearch } from "./memory-search.ts";
import { indexBatch } from "./message-sync.ts";
import { passagesOf } from "./passages.ts";
import { SessionSearch } from "./session-search.ts";
import { termsOf } from "./terms.ts";
import { Warnings } from "./warnings.ts";

const owner: Audience = { kind: "person", id: "1", isOwner: true };
const guest: Audience = { kind: "person", id: "2", isOwner: false };
const log = { debug() {}, info() {}, warn() {}, error() {} };

async function startBench(embeddings?: ModelSpec) {
  const workspace = mkdtempSync(join(tmpdir(), "switchyard-memory-"));
  const store = await Store.open(join(workspace, "store.db"));
  const embedded: number[] = [];
  const embed = async (_model: ModelSpec, texts: readonly string[]) => {
    embedded.push(texts.length);
    return texts.map(() => Float32Array.of(1, 0));
  };
  const services = { store, log, redact: (text: string) => text, models: { embed } };
  const memory = new MemorySearch(services, new Warnings(log));
  const { signal } = new AbortController();
  const search = (query: string, minScore = 0) =>
    memory.search(
      { query, maxResults: 10, minScore },
      { workspace, audience: owner, signal, maxResultChars: 40_000, agent: { id: "main", memory: { embeddings } } },
    );
  let runs = 0;
  return {
    services,
    embedded,
    search,
    path: (name: string) => join(workspace, name),
    found: async (query: string) => (await search(query)).results.map(({ path }) => path),
    put(name: string, content: string | Buffer) {
      mkdirSync(dirname(join(workspace, name)), { recursive: true });
      writeFileSync(join(workspace, name), content);
    },
    say: (agentId: string, audience: Audience, texts: string[]) =>
      store.transaction(async (tx) => {
        const id = `run${++runs}`;
        const run = {
          id,
          rootId: id,
          parentId: null,
          agentId,
          sessionKey: "shared",
          kind: "turn",
          label: "",
          depth: 0,
        };
        const terms = { origin: { audience }, jobId: 0, timeoutSeconds: null, allowances: [], control: {}, terms: {} };
        await tx.runs.add({ ...run, ...terms } as NewRun);
        for (const text of texts) {
          await tx.sessionsOf(agentId).append("shared", id, { role: "user", content: textContent(text) });
        }
      }),
    async [Symbol.asyncDispose]() {
      await store.close();
      rmSync(workspace, { recursive: true });
    },
  };
}

test("words are found in any script, case, accent or simple ending, and a query is only text", async () => {
  await using bench = await startBench();
  bench.put("memory/zh.md", "我养了一只猫，周末常去图书馆看书。");
  bench.put("memory/ja.md", "来週は東京でコーヒーを飲みます");
  bench.put("memory/fr.md", Buffer.from("\uFEFFLe Café de Zoë\r\nStraße 5\r\n", "utf16le"));
  bench.put("memory/2031-05-06.md", "We moved the meetings with both companies to Lisbon.");
  const queries = {
    "memory/zh.md": ["猫", "周末", "图书馆", "我的猫叫什么名字？"],
    "memory/ja.md": ["東京", "コーヒー", "ｺｰﾋｰ"],
    "memory/fr.md": ["CAFE", "zoe\u0308", "strasse"],
    "memory/2031-05-06.md": [
      "moving",
      "meet",
      "company",
      "Where is our meeting now?",
      'terms:"lisbon* NEAR(-',
      "2031-05-06",
    ],
  };
  for (const [path, list] of Object.entries(queries)) {
    for (const query of list) expect([query, await bench.found(query)]).toEqual([query, [path]]);
  }
  for (const query of ["京都", '"', "*", "lis*", "OR"]) expect(await bench.found(query)).toEqual([]);
  expect((await bench.search("lisbon zoe company", 0.5)).results).toMatchObject([{ score: 0.67 }]);
});

test.each([
  ["run", "runs", "running"],
  ["call", "calls", "called"],
  ["box", "boxes"],
  ["try", "tries", "tried", "trying"],
  ["class", "classes"],
  ["need", "needs", "needed"],
  ["thing", "things"],
  ["day", "days"],
])("%s and its forms are one term", (...words) => {
  expect(termsOf(words.join(" "))).toHaveLength(1);
});

test("passages know their lines, and a word at the cut of a long line stays whole", () => {
  expect(passagesOf("\n# A\n\none\n# B\ntwo\n")).toEqual([
    { firstLine: 2, lastLine: 4, text: "# A\n\none" },
    { firstLine: 5, lastLine: 6, text: "# B\ntwo" },
  ]);
  const pieces = passagesOf(`${"😀".repeat(348)}marigold${"😀".repeat(500)}`).map(({ text }) => text);
  expect(pieces.filter((text) => text.includes("marigold"))).toHaveLength(1);
  expect(pieces.every((text) => text.length <= 700 && text.isWellFormed())).toBe(true);
});

test("the index follows edits, renames and deletions, and names what it cannot read", async () => {
  await using bench = await startBench();
  bench.put("memory/deep/a.md", "apple");
  expect(await Promise.all([bench.found("apple"), bench.found("apple")])).toEqual([
    ["memory/deep/a.md"],
    ["memory/deep/a.md"],
  ]);
  bench.put("memory/deep/a.md", "mango");
  expect(await bench.found("apple")).toEqual([]);
  const { terms } = bench.services.store.read.memoryIndexOf(JSON.stringify(["main", ""]));
  expect([await terms.having(termsOf("apple"), 9), await terms.having(["mango"], 9)]).toEqual([[], [2]]);
  renameSync(bench.path("memory/deep/a.md"), bench.path("USER.md"));
  expect(await bench.found("mango")).toEqual(["USER.md"]);
  rmSync(bench.path("USER.md"));
  bench.put("memory/photo.jpg", Buffer.of(0, 1));
  expect(await bench.search("mango")).toEqual({ results: [], notes: [expect.stringContaining("memory/photo.jpg")] });
});

test("a search embeds a bounded share, the next goes on, and a rename costs nothing", async () => {
  await using bench = await startBench({ ref: "stub/embedder" } as ModelSpec);
  bench.put("memory/a.md", Array.from({ length: 260 }, (_, index) => `# Topic ${index}\ntext`).join("\n"));
  expect((await bench.search("topic")).notes).toEqual([expect.stringContaining("Each search embeds more")]);
  expect(bench.embedded.splice(0)).toEqual([1, ...Array(8).fill(32)]);
  renameSync(bench.path("memory/a.md"), bench.path("memory/b.md"));
  expect((await bench.search("topic")).notes).toBeUndefined();
  expect(bench.embedded).toEqual([1, 4]);
});

test("conversations are indexed newest first, and no other audience or agent changes a result", async () => {
  await using bench = await startBench();
  const { store } = bench.services;
  const sessions = new SessionSearch(bench.services, 60_000);
  const search = (query: string, rootId = "now") =>
    sessions.search(query, 2, { agent: { id: "main" }, audience: owner, run: { rootId } });
  await bench.say("main", owner, ["red kayak", "green kayak", ...Array(1100).fill("red herring")]);
  expect(await indexBatch(store)).toBe(true);
  const terms = store.read.messageIndex.termsOf("main", owner);
  expect([await terms.having(["red"], 1), await terms.having(["kayak"], 1)]).toEqual([[1102], []]);

  await bench.say("main", owner, ["a canoe"]);
  const alone = await search("red kayak");
  expect(alone.results).toMatchObject([{ snippet: "red kayak", score: 1 }, { snippet: "green kayak" }]);
  await bench.say("main", guest, Array(300).fill("kayak"));
  await bench.say("other", owner, Array(300).fill("kayak"));
  expect(await search("red kayak")).toEqual(alone);
  expect((await search("canoe")).results).toHaveLength(1);
  expect((await search("canoe", "run2")).results).toEqual([]);
});

test("two nodes that index the same messages at once index each only once", async () => {
  await using bench = await startBench();
  const { store } = bench.services;
  await bench.say("main", owner, ["a red kayak"]);
  expect(await Promise.all([indexBatch(store), indexBatch(store)])).toEqual([false, true]);
  expect(await indexBatch(store)).toBe(false);
  expect(await store.read.messageIndex.termsOf("main", owner).having(["kayak"], 5)).toHaveLength(1);
});
