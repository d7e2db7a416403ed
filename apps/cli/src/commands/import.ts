import { resolveHome } from "@switchyard/config";
import type { Finding, ImportReport } from "@switchyard/importer";
import { plural } from "@switchyard/protocol";
import type { Command } from "commander";
import { CommandError } from "../exit.ts";
import { refuseHalfRestored } from "../half-restored.ts";
import { addExamples, section } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { oneLine, print, printJson, table } from "../output.ts";
import { withProgress } from "../progress.ts";

interface Flags {
  dryRun?: boolean;
  force?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .command("openclaw")
    .description("Make this home from OpenClaw's folder, which is only read")
    .argument("<dir>", "OpenClaw's folder, usually ~/.openclaw")
    .option("--dry-run", "report what would move, and write nothing")
    .option("--force", "go on in a home that has a configuration or data; a copy of the configuration is kept")
    .option("--json", "print JSON")
    .action(importHome);
  addExamples(command, "switchyard import openclaw ~/.openclaw --dry-run", "switchyard import openclaw ~/.openclaw");
}

async function importHome(from: string, { dryRun = false, force = false, json }: Flags): Promise<void> {
  const { ImportError, importOpenClaw } = await import("@switchyard/importer");
  const { lockHome, openStore, StartError } = await import("@switchyard/gateway");
  const { env } = process;
  const home = resolveHome(env);
  refuseHalfRestored(home);
  try {
    const report = await withProgress("Importing", (onProgress) =>
      importOpenClaw({
        from,
        home,
        env,
        isDryRun: dryRun,
        isForced: force,
        lockHome: () => lockHome(home),
        openStore: (config) => openStore(home, config.store),
        onProgress,
      }),
    );
    if (json) printJson(report);
    else print(inWords(report));
  } catch (error) {
    throw error instanceof ImportError || error instanceof StartError ? new CommandError(error.message) : error;
  }
}

function inWords({ source, home, isDryRun, moved, leftBehind, warnings }: ImportReport): string {
  const listed = (names: string[]): string => names.join(", ") || "none";
  const summary = table([
    ["Agents", listed(moved.agents)],
    ["Accounts", listed(moved.accounts)],
    ["Providers", listed(moved.providers)],
    ["MCP servers", listed(moved.mcpServers)],
    ["Variables", listed(moved.variables)],
    ["Bindings", String(moved.bindings)],
    ["Files", String(moved.files)],
    ["Paired people", String(moved.people)],
    ["Schedules", String(moved.schedules)],
    ["Conversations", `${moved.conversations}, with ${plural(moved.messages, "message")}`],
  ]);
  return [
    `${isDryRun ? "Would import" : "Imported"} ${oneLine(source)} into ${oneLine(home)}.`,
    section(isDryRun ? "Would move" : "Moved", summary),
    ...(leftBehind.length > 0 ? [section("Left behind", byReason(leftBehind))] : []),
    ...(warnings.length > 0 ? [section("Warnings", byReason(warnings))] : []),
    "",
    isDryRun
      ? "Nothing was written. Leave out --dry-run to import."
      : `Stop OpenClaw, since a bot can serve only one gateway. Then run: ${commandLine("start")}`,
  ].join("\n");
}

function byReason(findings: Finding[]): string[] {
  const subjects = new Map<string, string[]>();
  for (const { subject, reason } of findings) {
    const alike = subjects.get(reason) ?? [];
    alike.push(subject);
    subjects.set(reason, alike);
  }
  return [...subjects].flatMap(([reason, all]) => [oneLine(all.join(", ")), `  ${oneLine(reason)}`]);
}
