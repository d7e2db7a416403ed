import type { Command } from "commander";
import { callGateway } from "../client.ts";
import type { JsonOption } from "../flags.ts";
import { examples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--json", "print the outcome as JSON")
    .addHelpText("after", examples("switchyard pause"))
    .action(async ({ json }: JsonOption) => {
      const outcome = await callGateway("gateway.pause", {});
      if (json) return printJson(outcome);
      const state = outcome.changed
        ? "Paused. Calls under way finish, and messages are kept."
        : "It is paused already.";
      print(`${state} To go on: ${commandLine("resume")}`);
    });
}
