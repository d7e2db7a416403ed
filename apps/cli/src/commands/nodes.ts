import { setTimeout as sleep } from "node:timers/promises";
import { type GatewayNode, nodeState, plural } from "@switchyard/protocol";
import type { Command } from "commander";
import { type Client, callGateway, withGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { positiveInteger, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { nodeLines } from "../node-report.ts";
import { note, print, printJson } from "../output.ts";

interface Options {
  json?: boolean;
  wait?: boolean;
  timeout?: number;
}

const LOOK_MS = 250;
const DEFAULT_TIMEOUT_SECONDS = 600;
/** A report from before the drain was confirmed may be shown for this long. */
const STALE_REPORT_MS = 5000;
const WHICH = "the node, as the list shows it (default: the gateway of this home)";

export function define(command: Command): void {
  subcommand(command, "list", "List the gateways that share the store").action(list);
  subcommand(command, "drain", "Make a node give up its accounts and take no new work")
    .argument("[id]", WHICH)
    .option("--wait", "wait until it has finished its work, and can be stopped")
    .option("--timeout <seconds>", `the longest to wait (default: ${DEFAULT_TIMEOUT_SECONDS})`, positiveInteger)
    .action(drain);
  subcommand(command, "resume", "Make a node that drains serve again").argument("[id]", WHICH).action(resume);

  addExamples(command, "switchyard nodes list", "switchyard nodes drain --wait", "switchyard nodes resume yard-3fa91c");
}

async function list({ json }: Options): Promise<void> {
  const nodes = await callGateway("nodes.list", {});
  if (json) return printJson(nodes);
  if (nodes.length === 0) return note("This gateway works alone, on SQLite. Several gateways need store.url.");
  print(nodeLines(nodes).join("\n"));
}

function drain(id: string | undefined, { json, wait, timeout }: Options): Promise<void> {
  if (timeout !== undefined && !wait) throw new CommandError("--timeout goes with --wait.", EXIT.usage);
  return withGateway(async (client) => {
    const result = await client.call("nodes.drain", { id });
    if (result.warning) note(`Warning: ${result.warning}`);
    const node = wait ? await drained(client, result.node, timeout ?? DEFAULT_TIMEOUT_SECONDS) : result.node;
    if (json) return printJson({ ...result, node });
    print(wait ? `${node.id} is drained, and can be stopped.` : `${node.id} is draining, with ${workOf(node)}.`);
  });
}

async function drained(client: Client, confirmed: GatewayNode, seconds: number): Promise<GatewayNode> {
  const { id } = confirmed;
  const began = performance.now();
  let node = confirmed;
  if (nodeState(node) !== "drained") note(`Waiting for ${id}, which has ${workOf(node)}.`);
  while (nodeState(node) !== "drained") {
    await sleep(LOOK_MS);
    const waitedMs = performance.now() - began;
    const latest = (await client.call("nodes.list", {})).find((each) => each.id === id);
    if (!latest) throw new CommandError(`${id} left the cluster before it was drained. The others have its work.`);
    node = latest;
    if (!node.isDraining && waitedMs > STALE_REPORT_MS) throw new CommandError(`${id} was resumed meanwhile.`);
    if (nodeState(node) !== "drained" && waitedMs > seconds * 1000) {
      throw new CommandError(
        `After ${seconds} s, ${id} still has ${workOf(node)}, and goes on draining. A stop gives its jobs to the ` +
          `others and ends its commands. To see them: ${commandLine("runs", "list")}`,
      );
    }
  }
  return node;
}

async function resume(id: string | undefined, { json }: Options): Promise<void> {
  const result = await callGateway("nodes.resume", { id });
  if (json) return printJson(result);
  print(result.node.isDraining ? `${result.node.id} is stopping, and cannot resume.` : `${result.node.id} is serving.`);
}

function workOf({ jobs, commands }: GatewayNode): string {
  return commands > 0 ? `${plural(jobs, "job")} and ${plural(commands, "background command")}` : plural(jobs, "job");
}
