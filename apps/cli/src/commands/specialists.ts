import { formatDiagnostic } from "@switchyard/config";
import type { Command } from "commander";
import { callGateway } from "../client.ts";
import { examples } from "../help.ts";
import { note, oneLine, print, printJson, table } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--agent <id>", "another agent than the default one")
    .option("--json", "print them with their files, tools and limits, as JSON")
    .addHelpText("after", examples("switchyard specialists", "switchyard specialists --agent coder --json"))
    .action(list);
}

async function list({ agent, json }: { agent?: string; json?: boolean }): Promise<void> {
  const listing = await callGateway("specialists.list", { agentId: agent });
  if (json) return printJson(listing);

  const rows = listing.specialists.map(({ name, isReadOnly, model, file, description }) => [
    name,
    isReadOnly ? "read-only" : "may write",
    model ?? "inherited",
    file ? "file" : "built in",
    oneLine(description),
  ]);
  print(table([["NAME", "ACCESS", "MODEL", "FROM", "DESCRIPTION"], ...rows]).join("\n"));
  for (const problem of listing.problems) note(formatDiagnostic(problem));
}
