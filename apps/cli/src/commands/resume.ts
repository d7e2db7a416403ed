import type { Command } from "commander";
import { callGateway } from "../client.ts";
import type { JsonOption } from "../flags.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--json", "print the outcome as JSON")
    .addHelpText("after", examples("switchyard resume"))
    .action(async ({ json }: JsonOption) => {
      const outcome = await callGateway("gateway.resume", {});
      if (json) printJson(outcome);
      else print(outcome.changed ? "Resumed." : "It was not paused.");
    });
}
