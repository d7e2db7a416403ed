import * as fs from "node:fs";
import { join } from "node:path";
import { type ScratchFolder, scratchFolder } from "@switchyard/testkit";
import { expect, test, vi } from "vitest";
import { isHalfRestored } from "../restore-plan.ts";
import { copyStoreToPostgres, createBackup, restoreBackup } from "./index.ts";
import { finishSwap } from "./swap.ts";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
const { renameSync: reallyRename } = await vi.importActual<typeof fs>("node:fs");

const quiet = { signal: new AbortController().signal, report() {} };
const OLD = { ".env": "old", "switchyard.db-wal": "old", "switchyard.yaml": "old" };
const NEW = { ".env": "A=1", "notes.md": "new", "switchyard.yaml": "{}" };

function homeWith(home: string, files: Record<string, string>) {
  fs.mkdirSync(home);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(home, name), text);
  return home;
}

function contentsOf(folder: string) {
  const names = fs.readdirSync(folder).filter((name) => name !== "backups" && name !== "gateway.lock");
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(join(folder, name), "utf8")]));
}

const movedAside = (home: string) =>
  fs.readdirSync(join(home, "backups")).map((name) => contentsOf(join(home, "backups", name)));

async function world(folder: ScratchFolder, held: Record<string, string>) {
  const [home, file] = [homeWith(folder.file("home"), held), folder.file("backup.tar.gz")];
  await createBackup({ home: homeWith(folder.file("saved"), NEW), file, env: {}, version: "1", ...quiet });
  return { home, file, restore: () => restoreBackup({ home, file, replace: true, ...quiet }) };
}

/** Copies of the home as a kill after each rename would leave it. */
async function cutOffHomes(folder: ScratchFolder, held: Record<string, string>) {
  const { home, file, restore } = await world(folder, held);
  const homes: string[] = [];
  vi.mocked(fs.renameSync).mockImplementation((from, to) => {
    reallyRename(from, to);
    homes.push(folder.file(`cut-${homes.length}`));
    fs.cpSync(home, homes.at(-1)!, { recursive: true });
  });
  await restore().finally(() => vi.mocked(fs.renameSync).mockReset());
  return { homes, file };
}

test("a restore that is cut off after any rename is finished, and the old home stays in one piece", async () => {
  using folder = scratchFolder();
  const { homes } = await cutOffHomes(folder, OLD);

  expect(homes).toHaveLength(7);
  for (const home of homes) {
    expect(isHalfRestored(home)).toBe(true);
    expect(finishSwap(home)).toContain(join(home, "backups/replaced-"));
    expect([contentsOf(home), movedAside(home)]).toEqual([NEW, [OLD]]);
  }
});

test("a half-restored home is not saved or copied, and the same restore run again loses nothing", async () => {
  using folder = scratchFolder();
  const { homes, file } = await cutOffHomes(folder, {});
  const home = homes[1]!;
  await expect(createBackup({ home, file, env: {}, version: "1", ...quiet })).rejects.toThrow("has not finished");
  await expect(copyStoreToPostgres({ home, url: "", ...quiet })).rejects.toThrow("has not finished");
  fs.writeFileSync(join(home, "switchyard.yaml"), "written since");

  const { warnings } = await restoreBackup({ home, file, replace: false, ...quiet });

  expect(warnings).toEqual([expect.stringContaining("had been cut off")]);
  expect(contentsOf(home)).toEqual(NEW);
  expect(movedAside(home)).toContainEqual({ "switchyard.yaml": "written since" });
});

test("without its unpacked files, a restore is refused with a remedy, and moves nothing", async () => {
  using folder = scratchFolder();
  const home = (await cutOffHomes(folder, OLD)).homes[0]!;
  const scratch = fs.readdirSync(home).find((name) => name.startsWith(".switchyard-partial-"))!;
  fs.rmSync(join(home, scratch), { recursive: true });

  expect(() => finishSwap(home)).toThrow(/cannot be finished.*restore --replace/);
  expect(contentsOf(home)).toMatchObject(OLD);
});

test("a rename that fails puts everything back", async () => {
  using folder = scratchFolder();
  const { home, restore } = await world(folder, OLD);
  vi.mocked(fs.renameSync).mockImplementation((from, to) => {
    if (to === join(home, "notes.md")) throw Object.assign(new Error("busy"), { code: "EBUSY" });
    reallyRename(from, to);
  });

  await expect(restore().finally(() => vi.mocked(fs.renameSync).mockReset())).rejects.toThrow("Nothing was restored");
  expect(contentsOf(home)).toEqual(OLD);
});
