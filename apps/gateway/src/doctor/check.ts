// What a check is given, and what it returns.
import type { Config, Env } from "@switchyard/config";
import type { Diagnostic, DoctorArea, Finding } from "@switchyard/protocol";
import type { Inspection, StoreSummary } from "@switchyard/store/inspect";
import type { PostgresFacts } from "@switchyard/store/transfer";

export type StoreState =
  | Inspection
  /** Seen from inside the gateway that has it open. */
  | { state: "open"; summary: StoreSummary; problem: string | undefined }
  | { state: "remote"; summary: StoreSummary }
  | { state: "absent" | "lost" | "remote" };

export interface Context {
  home: string;
  env: Env;
  /** What a gateway would serve: the file, or else its last good version. Undefined if neither can. */
  config: Config | undefined;
  /** Of the file as it is now. */
  diagnostics: Diagnostic[];
  store: StoreState;
  /** Absent on SQLite. The problem holds its remedy. */
  postgres?: PostgresFacts | { problem: string };
  /** No check may use the network. The store is read all the same. */
  isOffline: boolean;
  /** For each request. */
  timeoutMs: number;
}

/** Changes nothing. Checks run side by side. */
export type Check = (context: Context) => Promise<Finding[]>;

export interface Reporter {
  ok(subject: string, message: string): Finding;
  skipped(subject: string, message: string): Finding;
  warning(subject: string, message: string, remedy: string): Finding;
  error(subject: string, message: string, remedy: string): Finding;
}

export function reporterFor(area: DoctorArea): Reporter {
  return {
    ok: (subject, message) => ({ area, subject, level: "ok", message }),
    skipped: (subject, message) => ({ area, subject, level: "skipped", message }),
    warning: (subject, message, remedy) => ({ area, subject, level: "warning", message, remedy }),
    error: (subject, message, remedy) => ({ area, subject, level: "error", message, remedy }),
  };
}

export const NEEDS_CONFIG = "Not checked, because there is no configuration that can be used.";
export const NEEDS_NETWORK = "Not asked, because this run is offline.";
