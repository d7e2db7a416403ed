import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const CHANNEL_INTERFACE = { "packages/channels/src/channel.ts": "export class ChannelError extends Error {}" };

function check(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), "switchyard-imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries({ ...CHANNEL_INTERFACE, ...files })) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return spawnSync(process.execPath, [join(import.meta.dirname, "check-imports.mjs"), root], { encoding: "utf8" });
}

test("allowed imports pass, and so does text that only looks like an import", () => {
  const { status, stderr } = check({
    "packages/config/src/a.ts": 'import { a } from "@switchyard/routing"; import "../package.json";',
    "packages/store/src/a.ts": 'import "kysely"; import "@switchyard/migrations";',
    "packages/runtime/src/a.ts": 'import { type Channel, ChannelError } from "@switchyard/channels";',
    "packages/runtime/src/a.test.ts": 'import "@switchyard/testkit"; import "better-sqlite3";',
    "packages/models/src/a.fixture.ts": 'import "@switchyard/testkit";',
    "packages/protocol/src/a.ts": `// import "node:fs"\nexport const text = 'import "node:fs"';`,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("every kind of violation fails the check, with its file and line", () => {
  const violations = {
    "packages/routing/src/upward.ts": 'import { a } from "@switchyard/store";',
    "packages/routing/src/type.ts": 'import type { A } from "@switchyard/store";',
    "packages/routing/src/inline-type.ts": 'type A = import("@switchyard/store").A;',
    "packages/routing/src/dynamic.ts": "const load = () => import(`@switchyard/store`);",
    "packages/routing/src/passed-on.ts": 'export * from "@switchyard/store";',
    "packages/routing/src/relative.ts": 'import "../../routing-two/src/a.ts";',
    "packages/routing/src/upward.test.ts": 'import "@switchyard/store";',
    "packages/models/src/testkit.ts": 'import "@switchyard/testkit";',
    "packages/models/src/smuggled.ts": 'import "./model.fixture.ts";',
    "packages/protocol/src/node.ts": 'import "node:fs";',
    "packages/protocol/src/bare-node.ts": 'import "fs";',
    "packages/runtime/src/sql.ts": 'import { sql } from "kysely";',
    "packages/runtime/src/driver.ts": 'const driver = require("better-sqlite3");',
    "packages/runtime/src/adapter.ts": 'import { openTelegram as ChannelError } from "@switchyard/channels";',
    "packages/runtime/src/namespace.ts": 'import * as channels from "@switchyard/channels";',
    "packages/runtime/src/subpath.ts": 'import type { A } from "@switchyard/channels/telegram";',
  };
  const onSecondLine = Object.entries(violations).map(([file, text]) => [file, `// é\n${text}`]);
  const { status, stderr } = check(Object.fromEntries(onSecondLine));

  expect(status).toBe(1);
  const reported = stderr.match(/^\S+:\d+(?=:)/gm)!;
  expect(new Set(reported)).toEqual(new Set(Object.keys(violations).map((file) => `${file}:2`)));
});

test("a new package must be given a row", () => {
  const { status, stderr } = check({ "packages/extra/src/a.ts": "export {};" });
  expect(status).toBe(1);
  expect(stderr).toContain("packages/extra: add its row");
});
