// Starts or changes a workflow and, with `--wait`, follows it to its end.
import type { MethodResult, WorkflowDetail } from "@switchyard/protocol";
import { ApprovalPrompts } from "../approval-prompts.ts";
import { type Client, withGateway } from "../client.ts";
import { EXIT } from "../exit.ts";
import { commandLine } from "../invocation.ts";
import { note, oneLine, print, printJson } from "../output.ts";
import { firstSignal } from "../signals.ts";
import { asText, stateOf } from "./report.ts";

export interface WaitOptions {
  wait?: boolean;
  json?: boolean;
}

type Begin = (client: Client) => Promise<MethodResult<"workflows.run">>;

export function setGoing(begin: Begin, options: WaitOptions): Promise<void> {
  return withGateway(async (client) => {
    if (options.wait) return waitFor(client, begin, options);
    const going = await begin(client);
    if (options.json) return printJson(going);
    print(going.id);
    note(`To follow it: ${commandLine("workflow", "show", going.id)}`);
  });
}

async function waitFor(client: Client, begin: Begin, { json }: WaitOptions): Promise<void> {
  // Both begin before the request: its events, or a Ctrl-C, can come before its response.
  const events = client.events();
  const interrupted = firstSignal(["SIGINT"], EXIT.failed);
  const { id } = await begin(client);
  note(`Following the workflow ${id}. Ctrl-C cancels it, and undoes nothing.`);

  const prompts = new ApprovalPrompts(client);
  const following = follow(client, id, events, prompts).finally(() => prompts.close());
  const cancelling = interrupted.then(() => client.call("runs.cancel", { id })).then(() => following);
  const run = await Promise.race([following, cancelling]);

  if (json) printJson(run);
  if (run.status !== "succeeded") {
    note(`The workflow ${run.status === "failed" ? "failed" : "was cancelled"}: ${run.error}`);
    process.exitCode = EXIT.failed;
  } else if (!json) print(asText(run.output ?? ""));
}

async function follow(
  client: Client,
  id: string,
  events: ReturnType<Client["events"]>,
  prompts: ApprovalPrompts,
): Promise<WorkflowDetail> {
  const told = new Map<string, string>();
  const look = async (): Promise<WorkflowDetail> => {
    const run = await client.call("workflows.get", { id });
    for (const unit of run.units) {
      const state = unit.status === "failed" ? `failed: ${unit.error}` : stateOf(unit);
      if (state !== (told.get(unit.key) ?? "pending")) note(oneLine(`${unit.key}: ${state}`));
      told.set(unit.key, state);
    }
    return run;
  };

  const { rootId } = await look();
  for await (const { event, payload } of events) {
    if (!("rootId" in payload) || payload.rootId !== rootId) continue;
    const isOurs = payload.runId === id;
    if (event === "run.ended" && isOurs) break;
    if (event === "workflow.changed" && isOurs) await look();
    else if (event === "approval.changed") prompts.onChange(payload.approvalId, payload.status);
    else if (event === "chat.message" && payload.kind === "notice") note(payload.text);
  }
  return look();
}
