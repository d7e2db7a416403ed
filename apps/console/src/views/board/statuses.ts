import type { CardStatus } from "@switchyard/protocol";
import type { Tone } from "../../ui/index.ts";

export const STATUSES: Record<CardStatus, { title: string; tone: Tone }> = {
  triage: { title: "Triage", tone: "warn" },
  todo: { title: "To do", tone: "idle" },
  ready: { title: "Ready", tone: "idle" },
  running: { title: "Running", tone: "busy" },
  blocked: { title: "Blocked", tone: "bad" },
  done: { title: "Done", tone: "good" },
  archived: { title: "Archived", tone: "idle" },
};

export const COLUMNS = Object.keys(STATUSES) as CardStatus[];
