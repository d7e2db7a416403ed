import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";

test("a restart with many agents uses the checked copy, and a workspace is made when its agent first runs", async () => {
  await using yard = await startYard({
    script: () => "ok",
    config(config) {
      config.agents.list = Array.from({ length: 60 }, (_, index) => ({ id: `desk${index}`, default: index === 0 }));
      config.bindings = Array.from({ length: 300 }, (_, index) => ({
        agentId: `desk${index % 60}`,
        match: { channel: "telegram", peer: { kind: "direct", id: String(1000 + index) } },
      }));
    },
  });
  const copyOnDisk = () => statSync(join(yard.home, "switchyard.checked")).mtimeMs;
  const written = copyOnDisk();
  await yard.restart();
  expect(copyOnDisk()).toBe(written);

  expect((await yard.call("status", {})).agents).toHaveLength(60);
  expect([existsSync(yard.workspace("desk0")), existsSync(yard.workspace("desk7"))]).toEqual([true, false]);

  yard.user(1007).says("hello");
  await yard.user(1007).sees("ok");
  expect(existsSync(join(yard.workspace("desk7"), "SOUL.md"))).toBe(true);
  expect(yard.model.requests[0]!.rawBody).toContain("Be direct, friendly and honest.");
});
