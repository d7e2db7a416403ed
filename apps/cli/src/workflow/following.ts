// Starts or changes a workflow and, with `--wait`, follows it to its end.
import type { MethodResult, WorkflowDetail } from "@switchyard/protocol";
import { type Client, withGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { commandLine } from "../invocation.ts";
import { note, oneLine, print, printJson } from "../output.ts";
import { waitFor, type Work } from "../run/wait.ts";
import { asText, stateOf } from "./report.ts";

export interface WaitOptions {
  wait?: boolean;
  json?: boolean;
}

type Begin = (client: Client) => Promise<MethodResult<"workflows.run">>;

export function setGoing(begin: Begin, options: WaitOptions): Promise<void> {
  return withGateway(async (client) => {
    if (options.wait) return reportEnd(await waitFor(client, workflowWork(client, begin)), options);
    const going = await begin(client);
    if (options.json) return printJson(going);
    print(going.id);
    note(`To follow it: ${commandLine("workflow", "show", going.id)}`);
  });
}

function reportEnd(run: WorkflowDetail, { json }: WaitOptions): void {
  if (json) printJson(run);
  if (run.status !== "succeeded") {
    note(`The workflow ${run.status === "failed" ? "failed" : "was cancelled"}: ${run.error}`);
    process.exitCode = EXIT.failed;
  } else if (!json) print(asText(run.output ?? ""));
}

function workflowWork(client: Client, begin: Begin): Work<WorkflowDetail> {
  const told = new Map<string, string>();
  const look = async (id: string): Promise<WorkflowDetail> => {
    const run = await client.call("workflows.get", { id });
    for (const unit of run.units) {
      const state = unit.status === "failed" ? `failed: ${unit.error}` : stateOf(unit);
      if (state !== (told.get(unit.key) ?? "pending")) note(oneLine(`${unit.key}: ${state}`));
      told.set(unit.key, state);
    }
    return run;
  };
  return {
    noun: "workflow",
    begin: () => begin(client),
    rootOf: async (id) => (await look(id)).rootId,
    isProgress: (event, isOwn) => event === "workflow.changed" && isOwn,
    look,
  };
}
