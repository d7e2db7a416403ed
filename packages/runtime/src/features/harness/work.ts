import type { LoopOutcome } from "@switchyard/agent";
import type { FailureClass, HarnessSettings } from "@switchyard/protocol";
import type { Journal } from "../../runs/journal.ts";
import type { RunHost } from "../../runs/run-host.ts";
import type { RunSetting } from "../../runs/setting.ts";

export interface Stretch {
  journal: Journal;
  setting: RunSetting;
  host: RunHost;
}

/** A stretch of a run, with the harness that works on it and the folder where it does. */
export interface Work extends Stretch {
  harness: HarnessSettings;
  cwd: string;
}

export const WAITS_FOR_PERSON: LoopOutcome = { kind: "waiting", reason: "person" };

/** `what` continues a sentence about the harness. */
export function failed({ harness }: Work, failure: FailureClass, what: string): LoopOutcome {
  return { kind: "failed", failure, reason: `the harness "${harness.name}" ${what}` };
}

export function answered(text: string): LoopOutcome {
  return { kind: "answer", reply: { message: { role: "assistant", text, toolCalls: [] } }, text };
}
