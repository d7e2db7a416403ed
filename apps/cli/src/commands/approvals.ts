import type { Approval } from "@switchyard/protocol";
import type { Command } from "commander";
import { findApproval } from "../approval/lookup.ts";
import { approvalReport, decisionNote, howToDecide } from "../approval/report.ts";
import { callGateway, withGateway } from "../client.ts";
import { type JsonOption, positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson } from "../output.ts";
import { gather } from "../paging.ts";

interface ListOptions extends JsonOption {
  all?: boolean;
  limit?: number;
}

const DEFAULT_LIMIT_OF_ALL = 50;

export function define(command: Command): void {
  const aboutOne = (name: string, description: string): Command =>
    subcommand(command, name, description).argument("<id>", "the request's number", positiveInteger);

  subcommand(command, "list", "List the approvals and questions that wait, newest first", { isDefault: true })
    .option("--all", "list the settled ones too")
    .option("--limit <count>", `the most to show (default with --all: ${DEFAULT_LIMIT_OF_ALL})`, positiveInteger)
    .action(list);
  aboutOne("show", "Show a request, and what became of it").action(show);
  aboutOne("approve", "Let the action run, once").action(async (id: number, options: JsonOption) =>
    report(await callGateway("approvals.approve", { id }), options),
  );
  aboutOne("deny", "Deny an action, or decline a question")
    .option("--reason <text>", "what the agent is told")
    .action(async (id: number, options: JsonOption & { reason?: string }) =>
      report(await callGateway("approvals.deny", { id, reason: options.reason }), options),
    );
  aboutOne("answer", "Answer a question")
    .argument("<text...>", "the answer")
    .action(async (id: number, words: string[], options: JsonOption) =>
      report(await callGateway("approvals.answer", { id, text: words.join(" ") }), options),
    );

  addExamples(
    command,
    "switchyard approvals list",
    "switchyard approvals approve 12",
    'switchyard approvals deny 12 --reason "Not on a Friday"',
    "switchyard approvals answer 13 The early train",
    "switchyard approvals show 12",
  );
}

async function list({ all, limit = all ? DEFAULT_LIMIT_OF_ALL : Infinity, json }: ListOptions): Promise<void> {
  const approvals = await withGateway((client) =>
    gather<Approval>(limit, (size, soFar) =>
      client.call("approvals.list", { all, limit: size, before: soFar.at(-1)?.id }),
    ),
  );
  if (json) return printJson(approvals);
  if (approvals.length === 0) return note(all ? "No agent has asked for anything." : "Nothing waits for a person.");
  print(approvals.map((approval) => approvalReport(approval, Date.now())).join("\n\n"));
  if (approvals.some(({ status }) => status === "pending")) {
    note(`\nTo decide: ${commandLine("approvals")} approve ID, deny ID or answer ID TEXT`);
  }
}

async function show(id: number, { json }: JsonOption): Promise<void> {
  const approval = await withGateway((client) => findApproval(client, id));
  if (json) return printJson(approval);
  print(approvalReport(approval, Date.now()));
  if (approval.status === "pending") note(`\n${howToDecide(approval)}`);
}

function report(approval: Approval, { json }: JsonOption): void {
  if (json) printJson(approval);
  else print(decisionNote(approval));
}
