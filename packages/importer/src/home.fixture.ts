// A folder in OpenClaw's shape, and a home to import it into.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Config, homePaths, loadConfig } from "@switchyard/config";
import type { RouteInput } from "@switchyard/protocol";
import { Store, tryLock } from "@switchyard/store";
import { scratchFolder } from "@switchyard/testkit";
import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { parse } from "yaml";
import { type ImportOptions, importOpenClaw } from "./import.ts";
import type { Finding, ImportReport } from "./report.ts";

export const TOKEN = "700100:a-bot-token-for-tests";

export const says = (text: string): unknown => expect.stringContaining(text);

export const direct = (id: string, more = {}): RouteInput => ({
  channel: "telegram",
  peer: { kind: "direct", id },
  ...more,
});

type Rows = Record<string, string | number | Buffer | null>[];

export interface Homes extends Disposable {
  from: string;
  home: string;
  /** In OpenClaw's folder. */
  path: (name: string) => string;
  write: (name: string, content: unknown) => void;
  database: (name: string, tables: Record<string, Rows>) => void;
  run: (options?: Partial<ImportOptions>) => Promise<ImportReport>;
  /** In the new home. */
  read: (name: string) => string;
  has: (name: string) => boolean;
  settings: () => ReturnType<typeof parse>;
  config: () => Config;
  inStore: <Result>(look: (tables: Store["read"]) => Promise<Result>) => Promise<Result>;
}

/** Anything but text and bytes is written as JSON. */
export function openClawHome(files: Record<string, unknown>): Homes {
  const scratch = scratchFolder();
  const [from, home] = [scratch.file("old"), scratch.file("new")];
  const databases: Sqlite.Database[] = [];
  const path = (name: string): string => {
    mkdirSync(dirname(`${from}/${name}`), { recursive: true });
    return `${from}/${name}`;
  };
  const write = (name: string, content: unknown): void =>
    writeFileSync(
      path(name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name: string): string => readFileSync(`${home}/${name}`, "utf8");
  const openStore = (): Promise<Store> => Store.open(homePaths(home).store);

  return {
    from,
    home,
    path,
    write,
    read,
    has: (name: string) => existsSync(`${home}/${name}`),
    settings: () => parse(read("switchyard.yaml")),
    /** It stays open, so its rows are still in the write-ahead log, as when OpenClaw runs. */
    database(name: string, tables: Record<string, Rows>) {
      const database = new Sqlite(path(name));
      databases.push(database);
      database.pragma("journal_mode = wal");
      for (const [table, rows] of Object.entries(tables)) {
        const columns = Object.keys(rows[0] ?? {});
        database.exec(`create table ${table} (${columns.join()})`);
        const insert = database.prepare(
          `insert into ${table} values (${columns.map((column) => `@${column}`).join()})`,
        );
        for (const row of rows) insert.run(row);
      }
    },
    run: (options: Partial<ImportOptions> = {}) =>
      importOpenClaw({
        from,
        home,
        env: { HOME: scratch.path },
        isDryRun: false,
        isForced: false,
        lockHome() {
          mkdirSync(home, { recursive: true });
          return tryLock(homePaths(home).lock) ?? fail("The home is in use.");
        },
        openStore,
        onProgress() {},
        ...options,
      }),
    /** Throws unless the home passes the check. */
    config() {
      const { config, diagnostics } = loadConfig({ home, env: {} });
      return config ?? fail(JSON.stringify(diagnostics));
    },
    async inStore<Result>(look: (tables: Store["read"]) => Promise<Result>): Promise<Result> {
      const store = await openStore();
      return look(store.read).finally(() => store.close());
    },
    [Symbol.dispose]() {
      for (const database of databases) database.close();
      scratch[Symbol.dispose]();
    },
  };
}

export function bySubject(findings: Finding[]): Record<string, string> {
  return Object.fromEntries(findings.map(({ subject, reason }) => [subject, reason]));
}

function fail(message: string): never {
  throw new Error(message);
}
