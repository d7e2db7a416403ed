// A temporary home for this package's tests.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { type Config, ConfigError, type Env, type LoadResult, loadConfig } from "./index.ts";

type Content = string | Buffer | object;

export interface TestHome {
  path: string;
  /** An object is written as JSON. Returns the file's path. */
  write(name: string, content: Content): string;
  load(env?: Env): LoadResult;
  /** Throws if there are errors. */
  config(env?: Env): Config;
  /** Each diagnostic as `severity line key`. */
  faults(env?: Env): string[];
}

export function testHome(config?: Content, others: Record<string, Content> = {}): TestHome {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "switchyard-config-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const path = join(root, "home");

  const home: TestHome = {
    path,
    write(name, content) {
      const file = join(path, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
      return file;
    },
    load: (env = {}) => loadConfig({ home: path, env: { HOME: root, ...env } }),
    config(env) {
      const { config, diagnostics } = home.load(env);
      if (!config) throw new ConfigError(diagnostics);
      return config;
    },
    faults: (env) => home.load(env).diagnostics.map(({ severity, line, key }) => `${severity} ${line} ${key}`.trim()),
  };
  if (config !== undefined) home.write("switchyard.yaml", config);
  for (const [name, content] of Object.entries(others)) home.write(name, content);
  return home;
}
