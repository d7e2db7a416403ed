import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Store } from "@switchyard/store";
import { type ScratchFolder, scratchFolder } from "@switchyard/testkit";
import { Header, type HeaderData, list } from "tar";
import { expect, test } from "vitest";
import { MAX_ENTRIES, Tally } from "./format.ts";
import { createBackup, restoreBackup, verifyBackup } from "./index.ts";

const quiet = { signal: new AbortController().signal, report() {} };

function put(root: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  }
}

async function world(folder: ScratchFolder, config = "{}") {
  const [home, other, file] = [folder.file("home"), folder.file("other"), folder.file("backup.tar.gz")];
  put(home, { "switchyard.yaml": config, ".env": "A=1" });
  await (await Store.open(join(home, "switchyard.db"))).close();
  return {
    home,
    other,
    file,
    backup: (options = {}) => createBackup({ home, file, env: {}, version: "1.2.3", ...quiet, ...options }),
    restore: (options = {}) => restoreBackup({ home: other, file, replace: false, ...quiet, ...options }),
    read: (path: string) => fs.readFileSync(join(other, path), "utf8"),
  };
}

test("files, modes and inner links come back, and locks, caches, backups and links out do not", async () => {
  using folder = scratchFolder();
  const { home, other, backup, restore, read } = await world(folder);
  const long = `skills/${"долгое имя ".repeat(9)}/${"x".repeat(200)}`;
  const big = Buffer.alloc(9 * 2 ** 20, randomBytes(1001));
  put(home, { [long]: "long", "workflows/empty": "", "workflows/big": big, "skills/run.sh": "echo" });
  put(home, { "gateway.json": "{}", "backups/old": "", "skills/.cache/a": "", "skills/built/CACHEDIR.TAG": "" });
  put(folder.path, { secret: "not ours", "dotfiles/env": "B=2" });
  fs.chmodSync(join(home, "skills/run.sh"), 0o755);
  fs.symlinkSync(join(home, long), join(home, "workflows/in"));
  fs.symlinkSync(folder.file("secret"), join(home, "workflows/out"));
  fs.rmSync(join(home, ".env"));
  fs.symlinkSync(folder.file("dotfiles/env"), join(home, ".env"));
  await backup({ file: join(home, "skills/earlier.bin") });

  const file = join(home, "inside.tar.gz");
  const { warnings } = await backup({ file });
  await restore({ file });

  expect(warnings).toEqual([expect.stringMatching(/workflows\/out: it is a link to .*secret/)]);
  expect(fs.readdirSync(other).join()).toBe(".env,gateway.lock,skills,switchyard.db,switchyard.yaml,workflows");
  expect(fs.readdirSync(join(other, "skills"))).toEqual(["run.sh", long.split("/")[1]]);
  expect(fs.readdirSync(join(other, "workflows"))).toEqual(["big", "empty", "in"]);
  expect([read(".env"), read("workflows/in"), read("workflows/empty")]).toEqual(["B=2", "long", ""]);
  expect(fs.realpathSync(join(other, "workflows/in"))).toBe(join(other, long));
  expect(fs.readFileSync(join(other, "workflows/big")).equals(big)).toBe(true);
  const modes = [file, join(other, ".env"), join(other, "skills/run.sh")].map((path) => fs.statSync(path).mode & 0o177);
  expect(modes).toEqual([0, 0, 0o155 & ~process.umask()]);
  const names: string[] = [];
  await list({ file, strict: true, onReadEntry: ({ path }) => names.push(path) });
  expect(names).toContain(`home/${long}`);
});

test("a workspace outside the home comes back inside it, and its own place is left alone", async () => {
  using folder = scratchFolder();
  const { backup, restore, read } = await world(folder, `agents: { defaults: { workspace: ${folder.file("far")} } }`);
  put(folder.path, { "far/MEMORY.md": "then" });
  await backup();
  put(folder.path, { "far/MEMORY.md": "now" });

  const { outside, warnings } = await restore();

  expect(read(`${outside[0]?.path}/MEMORY.md`)).toBe("then");
  expect(fs.readFileSync(folder.file("far/MEMORY.md"), "utf8")).toBe("now");
  expect(warnings).toEqual([expect.stringContaining(`The workspace of "main" was at ${folder.file("far")}`)]);
});

test("files that vanish or change meanwhile leave a sound backup", async () => {
  using folder = scratchFolder();
  const { home, backup, restore, read, other } = await world(folder);
  put(home, { "w/a": "old", "w/b": "", "w/c/d": "", "w/e": "" });
  put(folder.path, { secret: "not ours" });
  const report = (path: string) => {
    if (path === "w/a") put(home, { "w/a": "new and longer" });
    if (path === "w/b") for (const gone of ["w/b", "w/c"]) fs.rmSync(join(home, gone), { recursive: true });
    if (path !== "w/e") return;
    fs.rmSync(join(home, path));
    fs.symlinkSync(folder.file("secret"), join(home, path));
  };
  await backup({ report });
  await restore();

  expect(fs.readdirSync(join(other, "w"))).toEqual(["a"]);
  expect(read("w/a")).toBe("new and longer");
});

test("a backup that fails leaves the earlier one, and no other file is ever replaced", async () => {
  using folder = scratchFolder();
  const { home, file, backup } = await world(folder);
  await backup();
  const earlier = fs.readFileSync(file);
  const stop = new AbortController();

  await expect(backup({ signal: stop.signal, report: () => stop.abort() })).rejects.toThrow("No backup was written");
  await expect(backup({ file: join(home, ".env") })).rejects.toThrow("is not an earlier backup");
  await expect(backup({ file: folder.file("no/such") })).rejects.toThrow("does not exist");
  await expect(backup({ home: folder.file("none") })).rejects.toThrow("no configuration and no store");

  expect(fs.readFileSync(file).equals(earlier)).toBe(true);
  expect(fs.readdirSync(folder.path)).toEqual(["backup.tar.gz", "home"]);
});

test("a broken configuration is saved with a warning, and a database that is away fails the backup", async () => {
  using folder = scratchFolder();
  const { home, backup } = await world(folder, "agents: [");
  expect((await backup()).warnings).toEqual([expect.stringContaining("The configuration has errors")]);

  // A socket in a folder of our own, on which nothing listens.
  put(home, { "switchyard.yaml": `store: { url: "postgres:///unused?host=${home}" }\n` });
  await expect(backup()).rejects.toThrow(/cannot be opened.*No backup was written/);
});

test("a home that holds anything is refused unless asked, and a cut or flipped file changes nothing", async () => {
  using folder = scratchFolder();
  const { other, file, backup, restore, read } = await world(folder);
  await backup();
  put(other, { "switchyard.yaml": "mine" });
  await expect(restore()).rejects.toThrow("Add --replace");

  const sound = fs.readFileSync(file);
  const flipped = sound.map((byte, at) => (at === sound.length - 900 ? byte ^ 1 : byte));
  for (const bytes of [sound.subarray(0, 2000), sound.subarray(0, -4), flipped]) {
    fs.writeFileSync(file, bytes);
    await expect(restore({ replace: true })).rejects.toThrow(/damaged.*Nothing was restored/);
  }
  fs.writeFileSync(file, gzipSync("something else"));
  await expect(restore({ replace: true })).rejects.toThrow("is not a Switchyard backup");

  expect(fs.readdirSync(other)).toEqual(["gateway.lock", "switchyard.yaml"]);
  expect(read("switchyard.yaml")).toBe("mine");
});

test("a folder that is no home is never moved aside", async () => {
  using folder = scratchFolder();
  const { other, backup, restore, read } = await world(folder);
  await backup();
  put(other, { "Documents/letter.txt": "mine", ".env": "B=2" });
  await expect(restore({ replace: true })).rejects.toThrow("is no Switchyard home");
  expect(read("Documents/letter.txt")).toBe("mine");
});

type Entry = HeaderData & { body?: string | Buffer };

/** An archive whose manifest agrees with these entries, unless `manifest` says otherwise. */
function archiveOf(entries: Entry[], manifest = {}, format = 1) {
  const digest = ({ type, linkpath, body = "" }: Entry) => {
    if (type === "Directory") return "folder";
    return linkpath ? `link:${linkpath}` : `sha256:${createHash("sha256").update(body).digest("hex")}`;
  };
  const listed = entries.map((entry) => [entry.path!.slice("home/".length), digest(entry)]);
  const label = { format, version: "1", createdAt: new Date().toISOString(), home: "/home" };
  const all: Entry[] = [
    { path: "switchyard-backup.json", body: JSON.stringify(label) },
    ...entries,
    { path: "manifest.json", body: JSON.stringify({ storeFormat: null, outside: [], entries: listed, ...manifest }) },
  ];
  const blocks = all.flatMap(({ body = "", ...data }) => {
    const [block, bytes] = [Buffer.alloc(512), Buffer.from(body)];
    new Header({ type: "File", mode: 0o600, size: bytes.length, ...data }).encode(block);
    return [block, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

const link = (path: string, linkpath: string): Entry => ({ path: `home/${path}`, type: "SymbolicLink", linkpath });

test("an archive that leaves the home, or disagrees with its manifest, is refused before anything is in place", async () => {
  using folder = scratchFolder();
  const { home, other, file, restore } = await world(folder);
  const store = fs.readFileSync(join(home, "switchyard.db"));
  const withStore = (body: Buffer) => archiveOf([{ path: "home/switchyard.db", body }], { storeFormat: 1 });
  const cases: [Buffer, string][] = [
    [archiveOf([{ path: "home/../../escaped" }]), "leaves the home"],
    [archiveOf([{ path: folder.file("escaped") }]), "leaves the home"],
    [archiveOf([link("a", folder.path)]), "leaves the home"],
    [archiveOf([link("a", "..")]), "leaves the home"],
    [archiveOf([link("a", "."), link("b", "a/..")]), "leaves the home"],
    [archiveOf([link("a", "."), link("a/b", "..")]), "is in no folder"],
    [archiveOf([link("a", "b"), { path: "home/a" }]), "twice"],
    [archiveOf([{ path: "home/a", type: "Link", linkpath: "home/b" }]), "is not a file"],
    [archiveOf([{ path: "home/switchyard.db-wal" }]), "no place in a backup"],
    [archiveOf([{ path: "home/a" }], { entries: [] }), "not in the manifest"],
    [archiveOf([{ path: "home/a" }], { entries: [["a", "sha256:0"]] }), "does not match its checksum"],
    [archiveOf([], { entries: [["a", "folder"]] }), "a is missing"],
    [archiveOf([], { entries: 1 }), "lacks some of its fields"],
    [archiveOf([], {}, 2), "from a newer Switchyard"],
    [withStore(Buffer.from(store).fill(7, 8192, 12_288)), "The store is damaged"],
    [withStore(Buffer.from(store).fill(1, 60, 64)), "written by a newer Switchyard"],
  ];
  for (const [archive, message] of cases) {
    fs.writeFileSync(file, archive);
    await expect(verifyBackup(file, quiet)).rejects.toThrow(message);
    await expect(restore()).rejects.toThrow(message);
  }
  expect(fs.readdirSync(other)).toEqual(["gateway.lock"]);
  expect(fs.readdirSync(folder.path)).toEqual(["backup.tar.gz", "home", "other"]);

  fs.writeFileSync(file, withStore(store));
  expect(await restore()).toMatchObject({ entries: 1, store: { unfinishedRuns: 0 } });
});

test("the number of files and their size have limits", () => {
  expect(() => new Tally().add(100 * 2 ** 30 + 1)).toThrow("100 GB");
  const tally = new Tally();
  for (let count = 0; count < MAX_ENTRIES; count++) tally.add(1);
  expect(() => tally.add(0)).toThrow("500000 files");
});
