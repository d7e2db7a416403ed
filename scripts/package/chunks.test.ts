import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { staleChunks } from "./chunks.mjs";

test("chunks that only earlier builds load are stale, however they refer to each other", () => {
  const dist = mkdtempSync(join(tmpdir(), "switchyard-"));
  onTestFinished(() => rmSync(dist, { recursive: true }));
  const files = {
    "switchyard.js": 'import("./chunks/start-NEW.js")',
    "chunks/start-NEW.js": 'import "./shared-AAA.js"',
    "chunks/shared-AAA.js": "",
    "chunks/start-OLD.js": 'import "./shared-AAA.js"; import "./launch-OLD.js"',
    "chunks/launch-OLD.js": 'import "./start-OLD.js"',
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    writeFileSync(join(dist, file), text);
  }

  expect(staleChunks(dist).sort()).toEqual(["chunks/launch-OLD.js", "chunks/start-OLD.js"]);
});
