import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Config } from "@switchyard/config";
import { DAY_MS, textContent } from "@switchyard/protocol";
import { createRouter } from "@switchyard/routing";
import { Store } from "@switchyard/store";
import { expect, onTestFinished, test } from "vitest";
import { exportSession } from "./export.ts";
import { pruneMedia } from "./media.ts";
import { subjectOf } from "./subject.ts";

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-data-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("an export is whole across pages, masks secrets, and no text can leave its fence", async () => {
  const folder = scratchFolder();
  const store = await Store.open(join(folder, "store.db"));
  const hostile = "```\n# Heading <img src=x>\n`````\ns3cret";
  const texts = [hostile, ...Array.from({ length: 600 }, (_, n) => `m${n}`), "x".repeat(1_100_000), "last"];
  await store.transaction(async (tx) => {
    const sessions = tx.sessionsOf("main");
    await sessions.open(
      { key: "k", label: "", parentKey: null, rootKey: "k" },
      { kind: "person", id: "a", isOwner: false },
    );
    for (const text of texts) await sessions.append("k", "run", { role: "user", content: textContent(text) });
    await sessions.saveSummary("k", {
      summary: { text: "so far", at: 0, before: 300, tokensBefore: 2, tokensAfter: 1 },
    });
  });
  const services = { store, redact: (text: string) => text.replaceAll("s3cret", "***") };
  async function pagesIn(format: "jsonl" | "md", after?: number): Promise<string[]> {
    const { text, next } = await exportSession(services, { sessionKey: "k", format, after });
    return [text, ...(next === null ? [] : await pagesIn(format, next))];
  }

  const pages = await pagesIn("jsonl");
  const [head, ...lines] = pages
    .join("")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(pages).toHaveLength(3);
  expect(head).toEqual({ type: "session", version: 1, key: "k", agentId: "main" });
  expect(lines.map((line) => line.content[0].text)).toEqual(texts.map(services.redact));
  expect(lines[298].summary).toBe("so far");

  const markdown = (await pagesIn("md")).join("");
  const fence = "`".repeat(6);
  expect(markdown).toContain(`\n\n${fence}text\n${services.redact(hostile)}\n${fence}\n`);
  expect(markdown.match(/^## User, /gm)).toHaveLength(texts.length);
  await expect(exportSession(services, { sessionKey: "no", format: "md" })).rejects.toThrow('no session "no"');
  await store.close();
});

test("media is bounded by age, count and size, and nothing else is touched, not even through a link", async () => {
  const folder = scratchFolder();
  const store = await Store.open(join(folder, "store.db"));
  const workspace = join(folder, "workspace");
  function put(place: string, name: string, days: number, bytes = 1) {
    mkdirSync(join(workspace, place), { recursive: true });
    writeFileSync(join(workspace, place, name), "x".repeat(bytes));
    const time = new Date(Date.now() - days * DAY_MS);
    utimesSync(join(workspace, place, name), time, time);
  }
  for (const days of [0, 1, 2, 3, 40]) put("people/ada/inbox", `day${days}`, days, 400_000);
  for (const place of ["people/ada/memory", "elsewhere", "groups/g/tool-results"]) put(place, "old", 400);
  symlinkSync(join(workspace, "elsewhere"), join(workspace, "groups/g/inbox"));
  async function leftBy(media: object) {
    const retention = { media: { days: 30, max: 100, megabytes: 100, ...media } };
    await pruneMedia({ store, config: () => ({ retention, agents: new Map([["a", { workspace }]]) }) as Config });
    return readdirSync(join(workspace, "people/ada/inbox"));
  }

  expect(await leftBy({})).toEqual(["day0", "day1", "day2", "day3"]);
  expect(await leftBy({ max: 3 })).toEqual(["day0", "day1", "day2"]);
  expect(await leftBy({ megabytes: 1 })).toEqual(["day0", "day1"]);
  // What has only just arrived may not have its run yet.
  expect(await leftBy({ megabytes: 0.1 })).toEqual(["day0"]);
  const others = ["people/ada/memory", "elsewhere", "groups/g/tool-results"];
  expect(others.map((place) => readdirSync(join(workspace, place)))).toEqual([["old"], ["old"], []]);
  await store.close();
});

test("a person is found under every id that is linked to them, and no other", () => {
  const identityLinks = { Ada: ["telegram:1", "Slack:U1"], bob: ["telegram:2", "slack:U1", "discord:1"] };
  const config = { identityLinks, router: createRouter({ bindings: [], defaultAgentId: "main", identityLinks }) };
  expect(subjectOf(config, "SLACK: U1").audiences).toEqual(["ada", "slack-u1", "telegram-1"]);
  expect(subjectOf(config, "telegram:3")).toEqual({
    senders: [{ channel: "telegram", id: "3" }],
    audiences: ["telegram-3"],
  });
  for (const bad of ["1", "admin:operator", "telegram:", "telegram:../x"]) {
    expect(() => subjectOf(config, bad)).toThrow("such as telegram:1001");
  }
});
