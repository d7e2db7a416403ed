import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SLACK_SCOPES } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { toGatewayCommand } from "./commands.ts";

const COMMANDS = ["help", "status", "whoami", "new", "reset", "stop", "model", "think", "usage", "queue", "subagents"];
const here = import.meta.dirname;
const manifest = parse(readFileSync(join(here, "../../../../config/slack-manifest.yaml"), "utf8"));

test("the manifest has every command, under a name that Slack allows", () => {
  const [umbrella, ...names] = manifest.features.slash_commands.map(({ command }: { command: string }) => command);
  expect(names.map(toGatewayCommand)).toEqual(COMMANDS.map((name) => `/${name}`));
  expect(names).not.toContain("/status");
  expect(toGatewayCommand(`${umbrella} stop`)).toBe("/stop");
});

test("the manifest asks for the scopes that the adapter's calls need, and no others", () => {
  const sources = readdirSync(here).filter((name) => !name.endsWith(".test.ts"));
  const code = sources.map((name) => readFileSync(join(here, name), "utf8")).join("\n");
  const methods = new Set(Array.from(code.matchAll(/\bweb\.([\w.]+)\(/g), ([, method]) => method!));
  expect(methods).toEqual(new Set(Object.keys(SLACK_SCOPES)));

  // Slash commands and downloads are no methods.
  const needed = new Set([...Object.values(SLACK_SCOPES).flat(), "commands", "files:read"]);
  expect(new Set(manifest.oauth_config.scopes.bot)).toEqual(needed);
});
