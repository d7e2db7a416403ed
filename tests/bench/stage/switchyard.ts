// The built gateway, with every default but what it takes to reach the stand-ins.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { FIRST_BOT, type Launch, type Place } from "./stage.ts";
import { tokenOf } from "./telegram.ts";

const PROGRAM = resolve(
  process.env.SWITCHYARD_BIN ?? join(import.meta.dirname, "../../../apps/cli/dist/switchyard.js"),
);

/** The settings that Switchyard and OpenClaw spell alike. */
export function commonSettings({ telegramUrl, modelUrl }: Place, maxConcurrent = 16) {
  // Without a price, a long run would reach the default limit on a day's tokens.
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const models = [{ id: "m", name: "m", contextWindow: 200_000, cost }];
  const open = { enabled: true, apiRoot: telegramUrl, dmPolicy: "open", allowFrom: ["*"] };
  return {
    models: { providers: { bench: { api: "openai-completions", baseUrl: modelUrl, apiKey: "bench-key", models } } },
    agents: { defaults: { model: { primary: "bench/m" }, maxConcurrent } },
    session: { dmScope: "per-channel-peer" },
    channels: { telegram: { ...open, botToken: tokenOf(FIRST_BOT) } },
  };
}

/** The same with several bots, so that Telegram's limit on each one's sends holds nothing up. */
export function settingsWithBots(place: Place, bots: number, maxConcurrent: number) {
  const settings = commonSettings(place, maxConcurrent);
  const entries = Array.from({ length: bots }, (_, index) => [`bot${index}`, { botToken: tokenOf(FIRST_BOT + index) }]);
  const telegram = { ...settings.channels.telegram, botToken: undefined, accounts: Object.fromEntries(entries) };
  return { ...settings, channels: { telegram } };
}

export function switchyard(place: Place, settings: object = commonSettings(place), nodeFlags: string[] = []): Launch {
  const text = stringify({ gateway: { port: 0 }, ...settings }, { aliasDuplicateObjects: false });
  writeFileSync(join(place.home, "switchyard.yaml"), text);
  return { argv: [process.execPath, ...nodeFlags, PROGRAM, "start"], env: { SWITCHYARD_HOME: place.home } };
}
