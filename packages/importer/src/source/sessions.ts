// An agent's conversations: in its database, or in the older sessions.json with a JSONL file for each.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, win32 } from "node:path";
import { errorMessage, MAX_NESTING } from "@switchyard/protocol";
import { decompress } from "fzstd";
import type { SourceAgent } from "../settings/roster.ts";
import { numberAt, parseJson, type Section, sectionAt, sectionsAt, textAt } from "../tree.ts";
import { agentDatabase } from "./auth-profiles.ts";
import type { SourceHome } from "./home.ts";

const MAX_TRANSCRIPT_MB = 256;

export interface SourceSession {
  key: string;
  /** What OpenClaw knows of it, such as its last chat. */
  entry: Section;
  /** One JSON text for each event. Transcripts are read one at a time, because together they can be large. */
  readEvents(): string[];
}

/** The least lately used first. */
export function listSessions(source: SourceHome, agent: SourceAgent): SourceSession[] {
  const folders = [source.path("agents", agent.id, "sessions"), ...(agent.isDefault ? [source.path("sessions")] : [])];
  const all = [
    ...inDatabase(source, agentDatabase(agent.agentDir)),
    ...folders.flatMap((each) => inFolder(source, each)),
  ];
  const byKey = new Map<string, SourceSession>();
  for (const session of all) {
    const key = currentKey(session.key, agent.id);
    if (byKey.has(key)) source.findings.leave(`the conversation ${session.key}`, "A newer copy of it was taken.");
    else byKey.set(key, { ...session, key });
  }
  const usedAt = ({ entry }: SourceSession): number => numberAt(entry, "updatedAt") ?? 0;
  return [...byKey.values()].sort((one, other) => usedAt(one) - usedAt(other));
}

/** Older keys lack the agent, or call a direct chat `dm`. */
export function currentKey(key: string, agentId: string): string {
  const rest = key.toLowerCase().replace(/^agent:[^:]+:/, "");
  return `agent:${agentId}:${rest === "global" ? "main" : rest.replace(/(^|:)dm:/, "$1direct:")}`;
}

function inDatabase(source: SourceHome, file: string): SourceSession[] {
  const earlier = source.rows(file, "session_windows").filter((window) => window.previous_session_id);
  if (earlier.length > 0) {
    const reason = "Only a conversation's current history is moved, not those from before it was started afresh.";
    source.findings.leave(`earlier histories in ${source.nameOf(file)}`, reason);
  }
  return source.rows(file, "session_nodes").map((row) => ({
    key: String(row.session_key),
    entry: sectionAt(parseJson(row.entry_json)),
    readEvents: () =>
      source
        .rows(file, "transcript_events", { session_id: String(row.current_session_id) })
        .sort((one, other) => Number(one.seq) - Number(other.seq))
        .map(eventText),
  }));
}

function eventText({ event_json: text, event_zstd: packed }: Section): string {
  try {
    return packed instanceof Uint8Array ? Buffer.from(decompress(packed)).toString() : String(text);
  } catch {
    // It is counted with the events that are not JSON.
    return "?";
  }
}

function inFolder(source: SourceHome, folder: string): SourceSession[] {
  const index = join(folder, "sessions.json");
  source.used.add(index);
  return sectionsAt(parseIndex(source, index)).map(([key, entry]) => {
    const written = textAt(entry, "sessionFile") ?? `${textAt(entry, "sessionId")}.jsonl`;
    // Only the name counts: the folder may have moved, and the file must be in it.
    const file = join(folder, win32.basename(written));
    source.used.add(file);
    return { key, entry, readEvents: () => readLarge(source, file)?.split("\n") ?? [] };
  });
}

function parseIndex(source: SourceHome, file: string): unknown {
  const text = readLarge(source, file);
  const index = parseJson(text);
  if (text !== undefined && index === undefined) {
    source.findings.leave(source.nameOf(file), `It is not valid JSON, or nests more than ${MAX_NESTING} levels deep.`);
  }
  return index;
}

function readLarge(source: SourceHome, file: string): string | undefined {
  try {
    if (!existsSync(file)) return undefined;
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_TRANSCRIPT_MB * 2 ** 20) {
      throw new Error(`it is not a file of at most ${MAX_TRANSCRIPT_MB} MB`);
    }
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    source.findings.leave(source.nameOf(file), `It cannot be read: ${errorMessage(error)}.`);
    return undefined;
  }
}
