import { type MethodResult, plural } from "@switchyard/protocol";
import type { Command } from "commander";
import { callGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { examples, section } from "../help.ts";
import { note, print, printJson, table } from "../output.ts";
import { withProgress } from "../progress.ts";
import { rowsOf } from "../store/wording.ts";

type Erasure = MethodResult<"people.erase">;

interface Options {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<person>", "as channel:id, such as telegram:1001")
    .option("--dry-run", "show what would go, and change nothing")
    .option("--yes", "do not ask first")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("switchyard erase telegram:1001 --dry-run", "switchyard erase slack:U0123ABC --yes"))
    .action(erase);
}

async function erase(person: string, { dryRun, yes, json }: Options): Promise<void> {
  if (dryRun) {
    const preview = await previewOf(person);
    return json ? printJson(preview) : print(reportOf("Would erase", preview));
  }
  if (!yes) await confirm(person);
  const erased = await withProgress("Erasing", () => callGateway("people.erase", { person }));
  return json ? printJson(erased) : print(reportOf("Erased", erased));
}

function previewOf(person: string): Promise<Erasure> {
  return withProgress("Searching", () => callGateway("people.preview", { person }));
}

async function confirm(person: string): Promise<void> {
  if (!process.stdin.isTTY) {
    throw new CommandError("Erasing cannot be undone. Look with --dry-run, then add --yes.", EXIT.usage);
  }
  note(reportOf("This will erase", await previewOf(person)));
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message: "Erase it for good?", initialValue: false, output: process.stderr });
  if (answer !== true) throw new CommandError("Nothing was erased.");
}

function reportOf(verb: string, { ids, cancelled, rows, sharedSessions, folders, remains }: Erasure): string {
  const parts: Record<string, string[]> = {
    "Work that is cancelled": cancelled > 0 ? [plural(cancelled, "run")] : [],
    Rows: table(rowsOf(rows)),
    Folders: folders,
    "Shared sessions, which lose this person's turns and start afresh": sharedSessions,
  };
  const found = Object.entries(parts).filter(([, lines]) => lines.length > 0);
  if (found.length === 0) return `Nothing is stored of ${ids.join(", ")}. \`switchyard why\` shows senders' ids.`;
  const sections = found.map(([title, lines]) => section(title, lines));
  return [`${verb} the data of ${ids.join(", ")}.`, ...sections, section("What stays", remains)].join("\n");
}
