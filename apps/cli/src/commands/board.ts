import type { Command } from "commander";
import { defineChanges } from "../board/changes.ts";
import { defineCreation } from "../board/creation.ts";
import { defineFollowing } from "../board/following.ts";
import { defineViews } from "../board/views.ts";
import { addExamples } from "../help.ts";

export function define(command: Command): void {
  defineViews(command);
  defineCreation(command);
  defineChanges(command);
  defineFollowing(command);

  addExamples(
    command,
    'switchyard board create "Collect the figures" --assignee scout',
    'switchyard board create "Write the report" --assignee writer --parent 1 --body - < brief.md',
    "switchyard board list --status blocked",
    "switchyard board unblock 2 Use the audited figures",
    "switchyard board schedule 2 +90m",
    'switchyard board swarm "Name the product" --worker ada --worker bob --synthesizer judge',
    "switchyard board artifact 2 report.md > report.md",
    "switchyard board notify-subscribe 2 --channel telegram --chat 1001",
    "switchyard board show 2",
    "switchyard board runs 2",
    "switchyard board log 2",
    "switchyard board context 2",
    "switchyard board stats --board launch",
    "switchyard board boards",
    "switchyard board watch 2",
    'switchyard board edit 2 --title "Write the summary" --priority 5',
    "switchyard board assign 2 writer",
    "switchyard board link 1 2",
    "switchyard board unlink 1 2",
    "switchyard board comment 2 The figures are in euros",
    "switchyard board complete 2 Sent by hand",
    "switchyard board block 2 Waiting for the audit",
    "switchyard board reclaim 2",
    "switchyard board archive 2",
    "switchyard board specify 3",
    "switchyard board decompose 3",
    "switchyard board promote 3",
    "switchyard board claim 2",
    "switchyard board heartbeat 2 --attempt 1",
    "switchyard board notify-unsubscribe 2 --channel telegram --chat 1001",
    "switchyard board notify-list 2",
  );
}
