import type { Command } from "commander";
import { callGateway } from "../client.ts";
import type { JsonOption } from "../flags.ts";
import { examples } from "../help.ts";
import { note, print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--json", "print the link and its expiry as JSON")
    .addHelpText("after", examples("switchyard console", 'open "$(switchyard console)"'))
    .action(async ({ json }: JsonOption) => {
      const link = await callGateway("signin.create", {});
      if (json) return printJson(link);
      print(link.url);
      const minutes = Math.round((link.expiresAt - Date.now()) / 60_000);
      note(`This link signs one browser in as the operator. It works once, within ${minutes} minutes.`);
    });
}
