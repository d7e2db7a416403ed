// A real Postgres server on loopback, and empty databases on it.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { serve } from "./support.ts";

const run = promisify(execFile);

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
/** Postgres will not run as root. */
const NOBODY = 65_534;

export interface PostgresServer extends AsyncDisposable {
  /** Of its `postgres` database. */
  url: string;
  /** `immediate` is a crash: the next start replays its log. */
  stop(mode?: "fast" | "immediate"): Promise<void>;
  start(): Promise<void>;
}

export interface ScratchDatabase extends AsyncDisposable {
  url: string;
}

/** `settings` are such as `fsync=off`. */
export async function startPostgres(settings: string[] = ["fsync=off"]): Promise<PostgresServer> {
  const folder = mkdtempSync(join(tmpdir(), "switchyard-postgres-"));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const tool = async (name: string, ...args: string[]): Promise<void> => {
    await run(programPath(name), ["-D", join(folder, "data"), ...args], { cwd: folder, ...user });
  };
  const port = await freePort();
  const fixed = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=300"];
  const options = [...fixed, ...settings].map((setting) => `-c ${setting}`).join(" ");
  const start = (): Promise<void> => tool("pg_ctl", "start", "-w", "-l", join(folder, "log"), "-o", options);
  const stop: PostgresServer["stop"] = (mode = "fast") => tool("pg_ctl", "stop", "-w", "-m", mode);

  await tool("initdb", "-U", "yard", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await start();
  return {
    url: `postgres://yard@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async [Symbol.asyncDispose]() {
      if (existsSync(join(folder, "data/postmaster.pid"))) await stop("immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** By default on the server that the test run has started. */
export async function scratchDatabase(
  serverUrl = process.env.TEST_POSTGRES_URL,
  template = "template1",
): Promise<ScratchDatabase> {
  if (!serverUrl) throw new Error("This test needs Postgres. Install it, or set TEST_POSTGRES_URL to a server's URL.");
  const name = `yard_${randomBytes(6).toString("hex")}`;
  await queryPostgres(serverUrl, `create database ${name} template ${template}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href,
    async [Symbol.asyncDispose]() {
      await queryPostgres(serverUrl, `drop database ${name} with (force)`);
    },
  };
}

export async function queryPostgres<Row extends object>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}

export function hasPostgres(): boolean {
  return existsSync(programPath("initdb"));
}

/** Debian keeps the server's programs off the PATH. */
function programPath(name: string): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
    ...(process.env.PATH ?? "").split(":"),
  ];
  return folders.map((folder) => join(folder, name)).find(existsSync) ?? name;
}

async function freePort(): Promise<string> {
  const probe = await serve(() => {});
  await probe.close();
  return new URL(probe.url).port;
}
