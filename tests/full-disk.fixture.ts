// A disk that fills. With TMPDIR on a small file system it really does; otherwise the gateway's file size is limited.
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtCommand, scratchFolder, type Yard } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";

const { blocks, bsize } = statfsSync(tmpdir());
const IS_SMALL_DISK = blocks * bsize <= 64 * 2 ** 20;
export const CAN_FILL = IS_SMALL_DISK || spawnSync("prlimit", ["--version"]).status === 0;
export const HAS_BUBBLEWRAP = spawnSync("bwrap", ["--dev-bind", "/", "/", "true"]).status === 0;

/** Leaves about `spareBytes` for the store, and gives the function that makes room again. */
export function fillDisk(yard: Yard, spareBytes = 0): () => void {
  // An empty log has no room of its own left to reuse.
  new Sqlite(join(yard.home, "switchyard.db")).exec("pragma wal_checkpoint(truncate)").close();
  if (IS_SMALL_DISK) {
    const filler = join(yard.home, "filler");
    writeFileSync(filler, Buffer.alloc(statfsSync(yard.home).bavail * bsize - spareBytes));
    return () => rmSync(filler);
  }
  const limit = (bytes: number | string) => execFileSync("prlimit", [`--pid=${yard.gateway.pid}`, `--fsize=${bytes}:`]);
  limit(spareBytes);
  return () => void limit("unlimited");
}

/** Runs a command on a copy of the home, in a small file system that only it sees. */
export function runOnFullDisk(yard: Yard, spareBytes: number, args: string[]) {
  using disk = scratchFolder();
  const fill = `cp -a "$HOME/." . && head -c $(($(stat -f -c '%a * %S' .) - ${spareBytes})) /dev/zero > filler`;
  const mount = ["--dev-bind", "/", "/", "--size", String(8 * 2 ** 20), "--tmpfs", disk.path, "--chdir", disk.path];
  const command = ["sh", "-c", `${fill} && exec "$@"`, "sh", process.execPath, builtCommand(), ...args];
  const env = { ...yard.env, SWITCHYARD_HOME: disk.path };
  return spawnSync("bwrap", [...mount, "--die-with-parent", ...command], { env, encoding: "utf8", timeout: 60_000 });
}
