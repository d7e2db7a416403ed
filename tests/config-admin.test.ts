// Editing the configuration over the admin socket.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BOT_TOKEN, eventually, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";

const saved = (yard: Yard) => readFileSync(yard.configFile, "utf8");
const savesOnDisk = (yard: Yard) => yard.call("audit.list", { action: "config.saved" });

test("an edit keeps the comments and secrets, serves at once, and can be rolled back", async () => {
  await using yard = await startYard({ start: false });
  const original = `# Ours. Old token: zq-retired\n${saved(yard)}`.replaceAll("\n", "\r\n");
  yard.writeConfig(original);
  await yard.start();

  const before = await yard.call("config.get", {});
  const addition = "session: { dmScope: main } # shared\r\n";
  const text = addition + before.text;
  const checked = await yard.call("config.validate", { text });
  const outcome = await yard.call("config.apply", { text, baseVersion: before.version });
  expect([checked.valid, outcome.applied]).toEqual([true, true]);
  expect(saved(yard)).toBe(addition + original);
  const route = await yard.call("route.explain", { channel: "telegram", peer: { kind: "direct", id: "1" } });
  expect(route.sessionKey).toBe("agent:main:main");
  await expect(yard.call("config.apply", { text, baseVersion: before.version })).rejects.toMatchObject({
    code: "conflict",
  });

  const history = await yard.call("config.history", {});
  expect(history).toMatchObject([
    { id: 2, version: outcome.version, actor: expect.stringContaining("admin") },
    { id: 1, version: before.version, actor: "file" },
  ]);
  const revision = await yard.call("config.revision", { id: 1 });
  expect(revision.text).toBe(before.text);
  await yard.call("config.rollback", { id: 1, baseVersion: outcome.version });
  expect(saved(yard)).toBe(original);

  expect(await savesOnDisk(yard)).toEqual([]);
  const seen = JSON.stringify([before, checked, outcome, await yard.call("audit.list", {}), yard.events, yard.log()]);
  for (const secret of [BOT_TOKEN, "zq-retired"]) expect(seen).not.toContain(secret);
});

test("saves on disk are audited, also one made while the gateway was down", async () => {
  await using yard = await startYard();
  yard.writeConfig(`${saved(yard)}# while it runs\n`);
  await eventually("the save to be audited", async () => (await savesOnDisk(yard)).length === 1);

  await yard.crash();
  yard.writeConfig(`${saved(yard)}# while it is down\n`);
  await yard.start();
  await eventually("the second save to be audited", async () => (await savesOnDisk(yard)).length === 2);
  expect(await savesOnDisk(yard)).toMatchObject([{ actor: "file" }, { actor: "file" }]);
  expect(await yard.call("config.history", {})).toHaveLength(3);
});

test("a secret that the file waits for makes it serve, and is never read back", async () => {
  await using yard = await startYard();
  yard.writeConfig(saved(yard).replace(BOT_TOKEN, "${OUR_BOT}"));
  expect((await yard.call("config.get", {})).status.serving).toBe("last-good");

  const result = await yard.call("secrets.set", { values: { OUR_BOT: BOT_TOKEN, SPARE: "zq #1" } });
  expect(result).toMatchObject({ overridden: [], status: { serving: "file" } });
  expect(readFileSync(join(yard.home, ".env"), "utf8")).toBe(`OUR_BOT=${BOT_TOKEN}\nSPARE='zq #1'\n`);

  const probe = await yard.call("config.validate", { text: 'agents: { defaults: { model: "${SPARE}/m" } }' });
  const seen = [probe, await yard.call("config.get", {}), await yard.call("audit.list", {}), yard.events, yard.log()];
  expect(JSON.stringify(seen)).not.toContain("zq #1");
});
