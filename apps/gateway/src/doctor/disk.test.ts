import { expect, test } from "vitest";
import { judgeDisk } from "./disk.ts";

const MB = 2 ** 20;

test.each([
  { freeMb: 5000, storeMb: 10, files: 0, ffree: 0, level: "ok", says: "4.9 GB free." },
  { freeMb: 500, storeMb: 10, files: 0, ffree: 0, level: "warning", says: "Only 500 MB free." },
  { freeMb: 5000, storeMb: 3000, files: 0, ffree: 0, level: "warning", says: "too little to back up" },
  { freeMb: 10, storeMb: 0, files: 0, ffree: 0, level: "error", says: "no message is taken" },
  { freeMb: 5000, storeMb: 0, files: 1000, ffree: 3, level: "error", says: "only 3 more files" },
])("$level: $says", ({ freeMb, storeMb, files, ffree, level, says }) => {
  expect(judgeDisk("/home", { bavail: freeMb, bsize: MB, files, ffree }, storeMb * MB)).toMatchObject({
    level,
    message: expect.stringContaining(says),
  });
});
