// Finds the run that a person means.
import { RequestError } from "@switchyard/protocol";
import type { Run, Tables } from "@switchyard/store";

/** How the operator lists the runs. */
export const LIST_COMMAND = '"switchyard runs list"';
const SHORT_ID_CHARS = 6;
const MAX_MATCHES = 50;

/** The random end of an id, which is short enough to type on a phone. */
export function shortId(id: string): string {
  return id.slice(-SHORT_ID_CHARS);
}

/** By its id or the end of that. A run that is not `isVisible` is treated as one that does not exist. */
export async function findRun(
  tables: Tables,
  name: string,
  listCommand: string,
  isVisible: (run: Run) => boolean = () => true,
): Promise<Run> {
  const ending = name.toLowerCase().replace(/^#/, "");
  const exact = await tables.runs.find(ending);
  if (exact && isVisible(exact)) return exact;
  const ids = /^[a-z\d]{4,}$/.test(ending) ? await tables.runReports.idsEndingIn(ending, MAX_MATCHES) : [];
  const matches = (await Promise.all(ids.map((id) => tables.runs.get(id)))).filter(isVisible);
  const [run] = matches;
  if (!run) throw new RequestError("not_found", `There is no run "${name}". ${listCommand} shows the runs.`);
  if (matches.length === 1) return run;
  const choices = matches.map(({ id }) => id).join(", ");
  throw new RequestError("bad_request", `Several runs end in "${name}". Give one of: ${choices}.`);
}
