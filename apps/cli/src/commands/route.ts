import { once } from "node:events";
import { createInterface } from "node:readline";
import { formatDiagnostic } from "@switchyard/config";
import type { RouteInput } from "@switchyard/protocol";
import type { Explanation, Router, Tier } from "@switchyard/routing";
import type { Command } from "commander";
import { configFailure, loadChosenConfig } from "../configuration.ts";
import { CommandError, EXIT } from "../exit.ts";
import { repeated } from "../flags.ts";
import { examples, section } from "../help.ts";
import { note, print, printJson, table, toJson } from "../output.ts";
import { type MessageFlags, parseRouteLine, peerFlag } from "../route-input.ts";

const TIER_MEANINGS: Record<Tier, string> = {
  "binding.peer": "names this very conversation",
  "binding.peer.parent": "names the conversation that holds this thread",
  "binding.peer.wildcard": "takes every conversation of this kind",
  "binding.guild+roles": "names one of the sender's roles",
  "binding.guild": "names this server",
  "binding.team": "names this workspace",
  "binding.account": "takes everything on this account",
  "binding.channel": "takes everything on this channel",
  default: "no binding matches, so the default agent answers",
};

export function define(command: Command): void {
  command
    .option("--channel <name>", "the chat app, such as telegram")
    .option("--peer <kind:id>", "the conversation: direct:ID, group:ID or channel:ID", peerFlag)
    .option("--account <id>", "the bot account that receives the message (default: default)")
    .option("--parent <kind:id>", "for a thread, the conversation that holds it", peerFlag)
    .option("--guild <id>", "the Discord server")
    .option("--role <id>", "a Discord role of the sender; may be repeated", repeated)
    .option("--team <id>", "the Slack workspace")
    .option("--config <file>", "another file than the home's")
    .option("--json", "print JSON; without the flags of a message, route each JSON line of standard input")
    .addHelpText(
      "after",
      examples(
        "switchyard route --channel telegram --peer direct:1001",
        "switchyard route --channel discord --peer channel:100 --guild 900 --role 71",
        `echo '{"channel":"telegram","peer":{"kind":"direct","id":"1001"}}' | switchyard route --json`,
      ),
    )
    .action(route);
}

async function route({ config, json, ...flags }: MessageFlags & { config?: string; json?: boolean }): Promise<void> {
  if (json && Object.keys(flags).length === 0) return routeLines(loadRouter(config));
  const message = messageOf(flags);
  const explanation = loadRouter(config).explain(message);
  if (json) printJson(explanation);
  else print(inWords(explanation));
}

function loadRouter(file: string | undefined): Router {
  const { config, diagnostics } = loadChosenConfig(file);
  if (!config) throw configFailure(diagnostics);
  // Warnings about keys and tokens have no bearing on where a message goes.
  for (const warning of diagnostics.filter(({ key }) => key.startsWith("bindings"))) note(formatDiagnostic(warning));
  return config.router;
}

function messageOf({ channel, account, peer, parent, guild, team, role }: MessageFlags): RouteInput {
  if (!channel || !peer) {
    throw new CommandError(
      "Describe a message, as in --channel telegram --peer direct:1001, or give --json alone to read JSON lines.",
      EXIT.usage,
    );
  }
  return { channel, accountId: account, peer, parentPeer: parent, guildId: guild, teamId: team, memberRoleIds: role };
}

function inWords({ agentId, matchedBy, sessionKey, bindings }: Explanation): string {
  const winner = bindings.find(({ outcome }) => outcome === "won");
  const meaning = TIER_MEANINGS[matchedBy];
  const decision = table([
    ["Agent:", agentId],
    ["Session:", sessionKey],
    ["Because:", winner ? `bindings[${winner.index}] ${meaning} (${matchedBy})` : meaning],
  ]);
  const verdicts = table(
    bindings.map(({ index, agentId, outcome, reason }) => [`bindings[${index}]`, agentId, outcome, reason]),
  );
  return [...decision, ...(verdicts.length > 0 ? [section("Every binding", verdicts)] : [])].join("\n");
}

async function routeLines(router: Router): Promise<void> {
  if (process.stdin.isTTY) note("Reading one message a line, as JSON. End with Ctrl-D.");
  let line = 0;
  for await (const text of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    line++;
    if (text.trim() === "") continue;
    const parsed = parseRouteLine(text.trim());
    if ("error" in parsed) {
      note(`Line ${line}: ${parsed.error}`);
      process.exitCode = EXIT.failed;
    }
    // A bad line gets a line too, so that the decisions stay in step with the messages.
    print(toJson("error" in parsed ? { line, error: parsed.error } : router.resolve(parsed.input)));
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
  }
}
