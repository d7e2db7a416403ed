// What backup, restore and store copy share.
import { BackupError, type Progress } from "@switchyard/gateway/backup";
import { CommandError, EXIT } from "./exit.ts";
import { withProgress } from "./progress.ts";
import { firstSignal } from "./signals.ts";

/** Shows the work's progress, and lets it remove its scratch files when it is interrupted. */
export async function withArchive<Result>(
  label: string,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const interrupt = new AbortController();
  void firstSignal(["SIGINT", "SIGTERM"], EXIT.failed).then(() => interrupt.abort());
  try {
    return await withProgress(label, (report) => work({ signal: interrupt.signal, report }));
  } catch (error) {
    if (interrupt.signal.aborted) throw new CommandError("Interrupted. Nothing was changed.");
    throw error instanceof BackupError ? new CommandError(error.message) : error;
  }
}
