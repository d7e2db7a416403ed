import type { AccountStatus, ApprovalStatus, DeliveryStatus, RunStatus } from "@switchyard/protocol";
import type { ReactNode } from "react";
import classes from "./ui.module.css";

export type Tone = "good" | "busy" | "warn" | "bad" | "idle";
type Status = RunStatus | ApprovalStatus | DeliveryStatus | AccountStatus["state"];

const TONES: Record<Status, Tone> = {
  queued: "idle",
  running: "busy",
  waiting: "warn",
  succeeded: "good",
  failed: "bad",
  cancelled: "idle",
  pending: "warn",
  sending: "busy",
  sent: "good",
  in_doubt: "warn",
  dismissed: "idle",
  approved: "good",
  answered: "good",
  denied: "bad",
  expired: "idle",
  withdrawn: "idle",
  connecting: "busy",
  receiving: "good",
  reconnecting: "warn",
  stopped: "bad",
};

export function toneOf(status: Status): Tone {
  return TONES[status];
}

/** A run is paused before its status says so, while a call under way ends. */
export function toneOfRun({ status, isPaused }: { status: RunStatus; isPaused: boolean }): Tone {
  return toneOf(isPaused ? "waiting" : status);
}

/** A signal lamp. Give it a `label` where no word beside it says the same. */
export function Lamp({ tone, label }: { tone: Tone; label?: string }): ReactNode {
  return <span className={classes.lamp} data-tone={tone} role={label && "img"} title={label} />;
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return (
    <span className={classes.badge}>
      <Lamp tone={toneOf(status)} />
      <span>{status.replace("_", " ")}</span>
    </span>
  );
}
