// `/approve` and `/deny`, as typed in `chat`.
import { errorMessage } from "@switchyard/protocol";
import { decisionNote } from "../approval/report.ts";
import type { Client } from "../client.ts";
import { note } from "../output.ts";

export function isDecision(line: string): boolean {
  return /^\/(approve|deny)(\s|$)/i.test(line);
}

/** False if nothing was decided. The number is needed, so that a request that has just arrived is not hit unseen. */
export async function decide(client: Client, line: string): Promise<boolean> {
  const [, approved] = /^\/approve\s+#?(\d{1,12})$/i.exec(line) ?? [];
  const [, denied, reason] = /^\/deny\s+#?(\d{1,12})(?:\s+(.*))?$/i.exec(line) ?? [];
  if (!approved && !denied) {
    note("Write /approve NUMBER, or /deny NUMBER and perhaps a reason.");
    return false;
  }
  try {
    const decided = approved
      ? await client.call("approvals.approve", { id: Number(approved) })
      : await client.call("approvals.deny", { id: Number(denied), reason });
    note(decisionNote(decided));
    return true;
  } catch (error) {
    note(errorMessage(error));
    return false;
  }
}
