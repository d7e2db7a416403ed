import type { Command } from "commander";
import { defineChanges } from "../board/changes.ts";
import { defineCreation } from "../board/creation.ts";
import { defineFollowing } from "../board/following.ts";
import { defineViews } from "../board/views.ts";
import { examples } from "../help.ts";

export function define(command: Command): void {
  defineViews(command);
  defineCreation(command);
  defineChanges(command);
  defineFollowing(command);

  command.addHelpText(
    "afterAll",
    examples(
      'switchyard board create "Collect the figures" --assignee scout',
      'switchyard board create "Write the report" --assignee writer --parent 1 --body - < brief.md',
      "switchyard board list --status blocked",
      "switchyard board unblock 2 Use the audited figures",
      "switchyard board schedule 2 +90m",
      'switchyard board swarm "Name the product" --worker ada --worker bob --synthesizer judge',
      "switchyard board artifact 2 report.md > report.md",
      "switchyard board notify-subscribe 2 --channel telegram --chat 1001",
    ),
  );
}
