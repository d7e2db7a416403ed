// What a start finds in the store and the operator must hear of: that it began anew, was migrated, or has bad rows.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { readTextFile } from "@switchyard/config";
import { DAY_MS, type StatusNotice } from "@switchyard/protocol";
import { endRun, type Feature, type Services, wakeRun } from "@switchyard/runtime";
import { type DamagedRow, type Transaction, UPGRADE_COPY_MARK } from "@switchyard/store";

const SCOPE = UPGRADE_COPY_MARK.scope;
const KEPT_ROWS_FILE = "unreadable-rows.jsonl";
const LOSS_NOTICE_MS = 7 * DAY_MS;
const NAMED_IN_STATUS = 10;
const WAY_BACK = 'To get the old one back, stop the gateway and run "switchyard restore --replace FILE"';

/** The kind of job that works on a row of each table, and would hold up its lane without the row. */
const JOB_KINDS: Partial<Record<DamagedRow["table"], string>> = {
  outbox: "delivery",
  schedules: "schedule-due",
  held_messages: "held-message",
};

/** Call before any work starts, but once the features listen, since a run may end here. */
export async function reviewStore(services: Services, version: string, isLost: boolean): Promise<void> {
  const { store, log } = services;
  const marks = await store.read.marks.list(SCOPE, "");
  const copy = marks.get(UPGRADE_COPY_MARK.key);
  if (copy) log.info({}, `The store was migrated. A copy from before, for the earlier version, is in ${copy}`);
  if (isLost) log.error({}, `The store was missing or empty, so a new one begins. ${WAY_BACK}`);

  const isUpgrade = copy !== undefined || marks.get("reviewedBy") !== version;
  for (const damaged of await store.read.damage.find(isUpgrade ? "all" : "in-use")) await setAside(services, damaged);
  if (!isUpgrade) return;
  const loss = isLost && { beganAnewAt: String(store.now()) };
  await store.transaction((tx) => tx.marks.set(SCOPE, { [UPGRADE_COPY_MARK.key]: null, reviewedBy: version, ...loss }));
}

/** Keeps what `reviewStore` found in `status`, where a restart does not scroll it away. */
export function storeNotices(services: Services): Feature {
  return {
    async notices(): Promise<StatusNotice[]> {
      const messages = [await lossNotice(services), keptRowsNotice(services)];
      return messages.flatMap((message) => (message ? { severity: "warning", subject: "store", message } : []));
    },
  };
}

async function lossNotice({ store }: Services): Promise<string | undefined> {
  const beganAt = Number((await store.read.marks.get(SCOPE, "beganAnewAt")) ?? 0);
  if (store.now() - beganAt > LOSS_NOTICE_MS) return undefined;
  return `It was missing or empty at ${new Date(beganAt).toISOString()}, so a new one began. ${WAY_BACK}.`;
}

function keptRowsNotice({ config }: Services): string | undefined {
  const file = join(config().home, KEPT_ROWS_FILE);
  const content = readTextFile(file);
  if (content.kind === "missing") return undefined;
  const names = new Set(content.kind === "text" ? content.text.match(/(?<=^\{"name":")[^"]+/gm) : []);
  const named = [...names].slice(0, NAMED_IN_STATUS).join(", ") + (names.size > NAMED_IN_STATUS ? " and more" : "");
  return `Rows that could not be read are kept in ${file}${named && ` (${named})`}. Remove it to end this warning.`;
}

/** The row is on disk as it was before anything is done to it. */
async function setAside(services: Services, damaged: DamagedRow): Promise<void> {
  const { store, log, config } = services;
  const { table, key, columns, row } = damaged;
  const name = `${table} ${Object.values(key).join("/")}`;
  const file = join(config().home, KEPT_ROWS_FILE);
  try {
    appendFileSync(file, `${JSON.stringify({ name, unreadable: columns, row })}\n`, { mode: 0o600, flush: true });
    await store.transaction(async (tx) => {
      if (!(await tx.damage.mend(damaged))) await remove(tx, damaged);
      else if (table === "runs") await failMendedRun(tx, services, String(row.id));
    });
    log.error({ columns }, `The row ${name} cannot be read. It was set aside, and is kept in ${file}`);
  } catch (error) {
    log.error({ err: error, columns }, `The row ${name} cannot be read, and could not be set aside`);
  }
}

async function remove(tx: Transaction, damaged: DamagedRow): Promise<void> {
  const { table, key, row } = damaged;
  const kind = JOB_KINDS[table];
  const jobIds = kind ? await tx.damage.jobsOf(kind, Object.values(key).join()) : [];
  if (table === "runs" && row.ended_at === null) jobIds.push(Number(row.job_id));
  for (const id of jobIds) await tx.jobs.remove(id);
  await tx.damage.remove(damaged);
}

async function failMendedRun(tx: Transaction, { config }: Services, id: string): Promise<void> {
  const error = "its record in the store could not be read.";
  const hasEnded = await endRun(tx, id, { status: "failed", result: null, error }, { config: config() });
  // Whether its parent waits for it may be among what was lost.
  const { parentId } = await tx.runs.get(id);
  if (hasEnded && parentId) await wakeRun(tx, parentId);
}
