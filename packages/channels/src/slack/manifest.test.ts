import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SLACK_SCOPES } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { toGatewayCommand } from "./commands.ts";

const MAX_COMMANDS = 25;
const SLACKS_OWN =
  /^\/(active|apps|archive|away|call|collapse|dm|dnd|expand|feed|feedback|huddle|invite|join|leave|me|msg|mute|open|prefs|remind|remove|rename|search|shortcuts|shrug|status|topic|who)$/;
const here = import.meta.dirname;
const manifest = parse(readFileSync(join(here, "../../../../config/slack-manifest.yaml"), "utf8"));

// tests/chat.test.ts holds these against the commands of a running gateway.
test("the manifest's commands are as many as Slack allows at most, and have names that it allows", () => {
  const names: string[] = manifest.features.slash_commands.map(({ command }: { command: string }) => command);
  expect(names.length).toBeLessThanOrEqual(MAX_COMMANDS);
  expect(names.filter((name) => SLACKS_OWN.test(name) || !/^\/[a-z0-9_-]{1,31}$/.test(name))).toEqual([]);
  expect(toGatewayCommand("/agentstatus")).toBe("/status");
  expect(toGatewayCommand(`${names[0]} stop`)).toBe("/stop");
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
