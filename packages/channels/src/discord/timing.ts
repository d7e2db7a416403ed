import { CATCH_UP_TIMING, type CatchUpTiming } from "../catch-ups.ts";

export interface Timing extends CatchUpTiming {
  /** For one REST call. An upload has eight times as long. */
  requestMs: number;
  /** From opening the first socket to a ready session. */
  connectMs: number;
  /** From losing a socket to a resumed session. */
  resumeMs: number;
  /** Before a read that failed is tried again. */
  rereadMs: number;
  /** How long an interaction may wait for its commit. Discord shows it as failed after three seconds. */
  acknowledgeMs: number;
}

export const TIMING: Timing = {
  ...CATCH_UP_TIMING,
  requestMs: 15_000,
  connectMs: 15_000,
  resumeMs: 5000,
  rereadMs: 1000,
  acknowledgeMs: 1500,
};
