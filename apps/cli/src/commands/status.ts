import type { Command } from "commander";
import { callGateway } from "../client.ts";
import type { JsonOption } from "../flags.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";
import { statusReport } from "../status-report.ts";

export function define(command: Command): void {
  command
    .option("--json", "print the status as JSON")
    .addHelpText("after", examples("switchyard status", "switchyard status --json | jq .ready"))
    .action(async ({ json }: JsonOption) => {
      const status = await callGateway("status", {});
      if (json) printJson(status);
      else print(statusReport(status, Date.now()));
    });
}
