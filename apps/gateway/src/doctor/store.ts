import { statSync } from "node:fs";
import { homePaths } from "@switchyard/config";
import { clip, type Finding } from "@switchyard/protocol";
import type { Store } from "@switchyard/store";
import { inspectSqlite, type StoreSummary } from "@switchyard/store/inspect";
import { hasLostStore } from "../home.ts";
import { checkSqlitePlace, hasSqliteFile } from "../store-place.ts";
import { type Context, reporterFor, type StoreState } from "./check.ts";
import { shortPath, size } from "./wording.ts";

const report = reporterFor("store");

const RESTORE = 'Stop the gateway and use "switchyard restore" with your latest backup.';

/** A gateway gives its `open` store: reading every page of the file would hold up its turns. */
export async function readStoreState(home: string, postgres: Context["postgres"], open?: Store): Promise<StoreState> {
  if (open) return { state: "open", problem: open.problem() ?? undefined, summary: await summarise(open) };
  if (postgres) {
    const summary = "summary" in postgres && postgres.summary;
    return summary ? { state: "remote", summary } : { state: "remote" };
  }
  if (hasSqliteFile(home)) return inspectSqlite(homePaths(home).store);
  return { state: hasLostStore(home) ? "lost" : "absent" };
}

async function summarise({ read }: Store): Promise<StoreSummary> {
  return {
    setAsideJobs: await read.jobs.count("dead"),
    undelivered: await read.outbox.count(["failed", "in_doubt"]),
    paired: await read.pairing.paired(),
  };
}

export async function checkStore(context: Context): Promise<Finding[]> {
  const { store } = context;
  return [...stateFindings(context), ...("summary" in store ? leftoverFindings(store.summary) : [])];
}

function stateFindings({ home, config, store }: Context): Finding[] {
  const file = homePaths(home).store;
  const subject = config?.store.url ? "store.url" : shortPath(home, file);
  const misplaced = config && !config.store.url && checkSqlitePlace(home);
  if (misplaced) return [report.error("store.url", misplaced.message, misplaced.remedy)];
  switch (store.state) {
    case "remote":
      return [];
    case "absent":
      return [report.ok(subject, "There is none yet. The first start makes it.")];
    case "lost": {
      const message = "It is missing or empty, although this home has served before.";
      return [report.error(subject, message, `${RESTORE} Or start the gateway, to begin with an empty store.`)];
    }
    case "current":
      return [report.ok(subject, `Intact, in the current format, ${size(statSync(file).size)}.`)];
    case "older":
      return [report.ok(subject, "Intact, in an older format. The next start backs it up and migrates it.")];
    case "foreign":
      return [report.error(subject, "This version cannot use it.", store.problem)];
    case "damaged": {
      const message = `It is damaged (${clip(store.problem, 200)}).`;
      return [report.error(subject, message, `${RESTORE} Keep a copy of the damaged file.`)];
    }
    case "unreadable": {
      const remedy = "Check its owner and mode, the room on its disk, and that no other program has locked it.";
      return [report.error(subject, `It cannot be read (${store.problem}).`, remedy)];
    }
    case "open": {
      const remedy = "Check the disk or the database. The gateway goes on by itself once it can write.";
      const writing = store.problem
        ? report.error(subject, `The gateway cannot write to it (${store.problem}).`, remedy)
        : report.ok(subject, "The gateway has it open, and no write is failing.");
      const integrity = report.skipped("integrity", 'Run "switchyard doctor" to have every page read.');
      return config?.store.url ? [writing] : [writing, integrity];
    }
  }
}

function leftoverFindings({ setAsideJobs, undelivered }: StoreSummary): Finding[] {
  return [
    setAsideJobs === 0
      ? report.ok("jobs", "None has been set aside.")
      : report.warning(
          "jobs",
          `${setAsideJobs} set aside after failing again and again.`,
          'The log says why. "switchyard runs list --status failed" shows the work that ended, to retry.',
        ),
    undelivered === 0
      ? report.ok("messages", "None is undelivered.")
      : report.warning(
          "messages",
          `${undelivered} not delivered, or in doubt.`,
          'See them with "switchyard deliveries list", then retry or dismiss each.',
        ),
  ];
}
