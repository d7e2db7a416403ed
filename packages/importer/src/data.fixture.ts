// A folder of OpenClaw's that has some data of every kind.
import { type Homes, openClawHome, TOKEN } from "./home.fixture.ts";

export const SETTINGS = { channels: { telegram: { botToken: TOKEN } }, commands: { ownerAllowFrom: ["telegram:1"] } };
/** An assistant's message "Packed.", compressed with Zstandard. */
const PACKED = Buffer.from(
  "KLUv/SBFKQIAeyJ0eXBlIjoibWVzc2FnZSIsIm1lc3NhZ2UiOnsicm9sZSI6ImFzc2lzdGFudCIsImNvbnRlbnQiOiJQYWNrZWQuIn19",
  "base64",
);

export function said(role: string, content: unknown, more = {}): object {
  return { type: "message", message: { role, content, ...more } };
}

export function job(name: string, more = {}): object {
  return {
    id: name,
    name,
    schedule: { kind: "cron", expr: "0 7 * * *", tz: "Europe/Paris" },
    payload: { kind: "agentTurn", message: "Report." },
    ...more,
  };
}

export function fullHome(): Homes {
  const old = openClawHome({
    "openclaw.json": SETTINGS,
    "workspace/MEMORY.md": "Likes tea.",
    "credentials/telegram-ops-allowFrom.json": { allowFrom: ["tg:3", "@name"] },
    "credentials/whatsapp-allowFrom.json": { allowFrom: ["+15550100"] },
    "cron/jobs.json": { jobs: [job("Morning")] },
  });
  old.database("state/openclaw.sqlite", {
    channel_pairing_allow_entries: [{ channel_key: "telegram", account_id: "default", entry: "2" }],
  });
  const from = (senderId: string): object => ({
    timestamp: 1e12,
    __openclaw: { senderId, transport: { channel: "telegram" } },
  });
  const events = [said("user", "Mine ⟦x⟧", from("1")), said("assistant", "Noted."), said("user", "Theirs", from("2"))];
  old.database("agents/main/agent/openclaw-agent.sqlite", {
    session_nodes: [{ session_key: "agent:main:main", current_session_id: "s", entry_json: "{}" }],
    transcript_events: [
      { session_id: "s", seq: 3, event_json: null, event_zstd: PACKED },
      ...events.map((event, seq) => ({ session_id: "s", seq, event_json: JSON.stringify(event), event_zstd: null })),
    ],
  });
  return old;
}
