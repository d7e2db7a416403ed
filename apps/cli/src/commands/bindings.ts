import { addBinding, bindingsRemoverAt, changeConfig, removeBindings } from "@switchyard/config/edit";
import { type Binding, normalizeChannel, normalizeId } from "@switchyard/routing";
import { type Command, InvalidArgumentError } from "commander";
import { configFailure, loadChosenConfig } from "../configuration.ts";
import { type EditingOptions, editingCommand, onConfig, reportChange } from "../editing.ts";
import { CommandError, EXIT } from "../exit.ts";
import { repeated } from "../flags.ts";
import { addExamples } from "../help.ts";
import { note, print, printJson, table } from "../output.ts";
import { type MessageFlags, peerFlag } from "../route-input.ts";

type Match = Binding["match"];
type MatchOptions = MessageFlags & EditingOptions;

export function define(command: Command): void {
  editingCommand(command, "list", "List the bindings, in the file's order")
    .option("--agent <id>", "only this agent's")
    .action(list);
  withMatch(editingCommand(command, "add", "Send the matching messages to an agent"))
    .argument("<agent>", "the agent's id")
    .action(add);
  withMatch(editingCommand(command, "remove", "Remove bindings by their positions, or by their exact match"))
    .argument("[position...]", "as `bindings list` shows it", position)
    .action(remove);
  addExamples(
    command,
    "switchyard bindings list",
    "switchyard bindings add ops --channel telegram --peer direct:1001",
    "switchyard bindings add ops --channel discord --guild 900 --role 71",
    "switchyard bindings remove 0",
    "switchyard bindings remove --channel telegram --peer direct:1001",
  );
}

function withMatch(command: Command): Command {
  return command
    .option("--channel <name>", "the chat app, such as telegram")
    .option("--peer <kind:id>", "the conversation: direct:ID, group:ID or channel:ID; the ID may be *", peerFlag)
    .option("--account <id>", "the bot account, or * for all (default: default)")
    .option("--parent <kind:id>", "in place of --peer: a conversation, which includes its threads", peerFlag)
    .option("--guild <id>", "the Discord server")
    .option("--role <id>", "a Discord role, of which the sender needs one; may be repeated", repeated)
    .option("--team <id>", "the Slack workspace");
}

function position(text: string, earlier: number[] = []): number[] {
  const [, digits] = /^(?:bindings\[)?(\d{1,9})\]?$/.exec(text) ?? [];
  if (digits === undefined) throw new InvalidArgumentError("Give a position as `bindings list` shows it, such as 0.");
  return [...earlier, Number(digits)];
}

function list(options: EditingOptions & { agent?: string }): void {
  const { config, diagnostics } = loadChosenConfig(options.config);
  if (!config) throw configFailure(diagnostics);
  const wanted = options.agent === undefined ? undefined : normalizeId(options.agent);
  if (wanted !== undefined && !config.agents.has(wanted)) {
    throw new CommandError(`There is no agent "${options.agent}". \`switchyard agents list\` shows them.`);
  }
  const warnings = new Map(diagnostics.map(({ key, message }) => [/^bindings\[(\d+)\]/.exec(key)?.[1], message]));
  const bindings = config.router.bindings
    .map(({ agentId, match, session }, index) => {
      return { index, agentId: normalizeId(agentId), match, session, warning: warnings.get(String(index)) };
    })
    .filter(({ agentId }) => wanted === undefined || agentId === wanted);
  if (options.json) return printJson(bindings);
  const rows = bindings.map(({ index, agentId, match, warning }) => [
    `${index}`,
    agentId,
    inFlags(match),
    warning ?? "",
  ]);
  if (rows.length > 0) print(table([["POSITION", "AGENT", "MATCH", "WARNING"], ...rows]).join("\n"));
  note(`Messages that no binding matches go to ${config.defaultAgentId}.`);
}

function add(agent: string, options: MatchOptions): void {
  const match = matchOf(options);
  const change = onConfig(options, (origin) => changeConfig(origin, (draft) => addBinding(draft, agent, match)));
  const [index, agentId] = [change.result, normalizeId(agent)];
  const outcome = change.isChanged ? `Added bindings[${index}]` : `bindings[${index}] says so already`;
  reportChange(change, options, { index, agentId, match }, [`${outcome}: ${inFlags(match)} goes to ${agentId}.`]);
}

function remove(positions: number[], options: MatchOptions): void {
  const { config: _file, json: _json, ...flags } = options;
  if (positions.length > 0 === Object.keys(flags).length > 0) {
    throw new CommandError(
      "Give either positions, as `bindings list` shows them, or the flags of a match.",
      EXIT.usage,
    );
  }
  const change = onConfig(options, (origin) =>
    changeConfig(
      origin,
      positions.length > 0 ? bindingsRemoverAt(positions) : (draft) => removeBindings(draft, matchOf(flags)),
    ),
  );
  const removed = change.result;
  const lines = removed.map(({ index, binding }) => `Removed bindings[${index}]: ${JSON.stringify(binding)}`);
  reportChange(change, options, { removed }, lines);
}

function matchOf({ channel, account, peer, parent, guild, team, role }: MessageFlags): Match {
  if (!channel?.trim()) throw new CommandError("Name the chat app, as in --channel telegram.", EXIT.usage);
  if (peer && parent) {
    throw new CommandError("Give --peer to bind the thread alone, or --parent to bind all that holds it.", EXIT.usage);
  }
  // An unset shell variable must not widen the binding to the whole channel.
  if ([account, guild, team, ...(role ?? [])].some((id) => id?.trim() === "")) {
    throw new CommandError("An id is blank. Fill it in, or leave its flag out.", EXIT.usage);
  }
  const place = { accountId: account, peer: peer ?? parent, guildId: guild, teamId: team, roles: role };
  return { channel: normalizeChannel(channel), ...place };
}

function inFlags({ channel, accountId, peer, guildId, teamId, roles = [] }: Match): string {
  const flags = [
    ["channel", channel],
    ["account", accountId],
    ["peer", peer && `${peer.kind}:${peer.id}`],
    ["guild", guildId],
    ["team", teamId],
    ...roles.map((role) => ["role", role]),
  ];
  return flags.flatMap(([flag, value]) => (value ? `--${flag} ${value}` : [])).join(" ");
}
