import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { unusedFiles } from "./files.mjs";

test("what only earlier builds load is unused, however they refer to each other", () => {
  const dist = mkdtempSync(join(tmpdir(), "switchyard-"));
  onTestFinished(() => rmSync(dist, { recursive: true }));
  const files = {
    "switchyard.js": 'import("./chunks/start-NEW.js")',
    "chunks/start-NEW.js": 'import "./shared-AAA.js"',
    "chunks/shared-AAA.js": "",
    "chunks/start-OLD.js": 'import "./shared-AAA.js"; import "./launch-OLD.js"',
    "chunks/launch-OLD.js": 'import "./start-OLD.js"',
    "console/index.html": '<link href="/assets/index-NEW.css">',
    "console/assets/index-NEW.css": "src: url(/assets/font-AAA.woff2)",
    "console/assets/index-NEW.css.br": "",
    "console/assets/font-AAA.woff2": "",
    "console/assets/index-OLD.css": "",
    ".npmignore": "/chunks/start-OLD.js",
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dist, file)), { recursive: true });
    writeFileSync(join(dist, file), text);
  }

  expect(unusedFiles(dist).sort()).toEqual([
    "chunks/launch-OLD.js",
    "chunks/start-OLD.js",
    "console/assets/index-OLD.css",
  ]);
});
