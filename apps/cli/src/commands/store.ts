import type { Command } from "commander";
import { examples } from "../help.ts";
import { defineCopy } from "../store/copy.ts";
import { definePrune } from "../store/prune.ts";
import { defineUsage } from "../store/usage.ts";

export function define(command: Command): void {
  defineUsage(command);
  definePrune(command);
  defineCopy(command);
  command.addHelpText(
    "afterAll",
    examples(
      "switchyard store usage",
      "switchyard store prune --compact",
      "switchyard store copy --to postgres://yard@localhost/yard",
    ),
  );
}
