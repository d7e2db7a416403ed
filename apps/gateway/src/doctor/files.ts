// Who can read the files that hold keys and conversations.
import { accessSync, constants, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { homePaths } from "@switchyard/config";
import { errorCode, type Finding } from "@switchyard/protocol";
import { BACKUPS_FOLDER } from "@switchyard/store";
import { type Context, reporterFor } from "./check.ts";
import { shortPath } from "./wording.ts";

const report = reporterFor("files");

const OPEN_TO_OTHERS = 0o077;
const WRITABLE_BY_OTHERS = 0o022;

interface Guarded {
  path: string;
  holds: string;
  isWritten?: boolean;
  /** It holds no secret, but whoever changes it commands the gateway. */
  mayBeRead?: boolean;
}

export async function checkFiles(context: Context): Promise<Finding[]> {
  const { home } = context;
  if (process.platform === "win32") return [report.skipped(home, "Windows has no file modes.")];
  const findings = guardedFiles(context).flatMap((file) => examine(file, shortPath(home, file.path)) ?? []);
  if (findings.length > 0) return findings;
  return statSync(home, { throwIfNoEntry: false })
    ? [report.ok(home, "Keys, tokens and conversations are closed to other users.")]
    : [report.skipped(home, "The home does not exist yet.")];
}

function guardedFiles({ home, config }: Context): Guarded[] {
  const paths = homePaths(home);
  const sqliteFiles = config?.store.url ? [] : ["", "-wal"].map((ending) => paths.store + ending);
  return [
    { path: home, holds: "all of the gateway's state", isWritten: true },
    { path: paths.config, holds: "the settings", mayBeRead: true },
    { path: paths.env, holds: "keys and tokens" },
    ...sqliteFiles.map((path) => ({ path, holds: "conversations", isWritten: true })),
    { path: paths.token, holds: "the admin token" },
    { path: paths.address, holds: "the admin token" },
    { path: paths.lastGood, holds: "a copy of the configuration" },
    { path: paths.history, holds: "earlier configurations", isWritten: true },
    { path: join(home, BACKUPS_FOLDER), holds: "backups", isWritten: true },
    ...[...(config?.agents.values() ?? [])].flatMap(({ id, agentDir }) => [
      { path: agentDir, holds: `the settings of the agent ${id}` },
      { path: join(agentDir, ".env"), holds: `the keys of the agent ${id}` },
    ]),
  ];
}

function examine({ path, holds, isWritten, mayBeRead }: Guarded, subject: string): Finding | undefined {
  let stats: Stats;
  try {
    stats = statSync(path);
    accessSync(path, constants.R_OK | (isWritten ? constants.W_OK : 0));
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT") return undefined;
    const message = `This user cannot ${isWritten ? "read and write" : "read"} it (${code}).`;
    return report.error(subject, message, "Run this as the gateway's user, or check the path, its owner and its mode.");
  }

  const mode = stats.mode & 0o777;
  if ((mode & (mayBeRead ? WRITABLE_BY_OTHERS : OPEN_TO_OTHERS)) === 0) return undefined;
  const access = mode & WRITABLE_BY_OTHERS ? "change" : "read";
  const message = `Its mode ${mode.toString(8)} lets other users ${access} it, and it holds ${holds}.`;
  return report.warning(subject, message, `Run: chmod ${stats.isDirectory() ? 700 : 600} ${quoted(path)}`);
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
