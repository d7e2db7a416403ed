// The programs that are compared, and how each is set up.
import { randomUUID } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { listen } from "../stage/http.ts";
import { FIRST_BOT, type Launch, type Place, type Setup } from "../stage/stage.ts";
import { commonSettings, switchyard } from "../stage/switchyard.ts";
import { tokenOf } from "../stage/telegram.ts";

export type Contender = "switchyard" | "openclaw" | "floor";

export const CONTENDERS: Record<Contender, Setup> = { switchyard, openclaw, floor };

function floor({ telegramUrl, modelUrl }: Place): Launch {
  return {
    argv: [process.execPath, join(import.meta.dirname, "floor-bot.mjs")],
    env: {
      BOT_TOKEN: tokenOf(FIRST_BOT),
      TELEGRAM_URL: telegramUrl,
      OPENAI_BASE_URL: modelUrl,
      OPENAI_API_KEY: "bench-key",
    },
  };
}

async function openclaw(place: Place): Promise<Launch> {
  const { OPENCLAW_BIN = "", OPENCLAW_NODE = process.execPath } = process.env;
  const vacated = await listen(() => {});
  vacated.close();
  const common = commonSettings(place);
  const settings = {
    ...common,
    agents: { defaults: { ...common.agents.defaults, workspace: join(place.home, "workspace") } },
    gateway: { mode: "local", bind: "loopback", port: vacated.port, auth: { mode: "token", token: randomUUID() } },
    // It is not charged for looking for updates, or for announcing itself on a network that is not there.
    update: { checkOnStart: false },
    discovery: { mdns: { mode: "off" } },
  };
  writeFileSync(join(place.home, "openclaw.json"), JSON.stringify(settings));
  return {
    argv: [resolve(OPENCLAW_NODE), resolve(OPENCLAW_BIN), "gateway", "run"],
    env: { OPENCLAW_STATE_DIR: place.home, OPENCLAW_DISABLE_BONJOUR: "1" },
  };
}

/** Undefined if it is installed where the variables say. */
export function whyNoOpenClaw() {
  const { OPENCLAW_BIN, OPENCLAW_NODE } = process.env;
  if (!OPENCLAW_BIN) return "OPENCLAW_BIN is not set";
  const missing = [OPENCLAW_BIN, OPENCLAW_NODE].find((file) => file && !existsSync(file));
  if (missing) return `${missing} does not exist`;
  if (!OPENCLAW_NODE && Number.parseInt(process.versions.node) < 24) return "it needs Node 24 in OPENCLAW_NODE";
  return undefined;
}
