import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type AgentConfig, ensureWorkspace, loadConfig } from "@switchyard/config";
import {
  addAgent,
  changeConfig,
  exportAgent,
  importAgent,
  readPortable,
  removeAgent,
  renderPortable,
} from "@switchyard/config/edit";
import { errorCode, errorMessage, plural } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import type { Command } from "commander";
import { configFailure, loadChosenConfig } from "../configuration.ts";
import { type EditingOptions, editingCommand, onConfig, reportChange } from "../editing.ts";
import { CommandError, EXIT } from "../exit.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { note, print, printJson, table, toJson } from "../output.ts";

interface AddOptions extends EditingOptions {
  name?: string;
  description?: string;
  model?: string;
  workspace?: string;
  default?: boolean;
  from?: string;
  trust?: boolean;
}

interface RemoveOptions extends EditingOptions {
  withReferences?: boolean;
  newDefault?: string;
}

interface ExportOptions extends EditingOptions {
  output?: string;
  withMemory?: boolean;
}

export function define(command: Command): void {
  editingCommand(command, "list", "List the agents").action(list);
  editingCommand(command, "add", "Add an agent, with a workspace of its own")
    .argument("[id]", "the name that bindings use; with --from, by default the one in that file")
    .option("--name <name>", "its name for people")
    .option("--description <text>", "what it is for")
    .option("--model <provider/model>", "another model than the default")
    .option("--workspace <folder>", "another folder than agents/<id>/workspace in the home")
    .option("--default", "let it take the messages that no binding matches")
    .option("--from <file>", "an agent that was exported")
    .option("--trust", "accept that file's tools, servers, sandbox and variables")
    .action(add);
  editingCommand(command, "remove", "Remove an agent from the configuration, and keep its folders")
    .argument("<id>", "the agent")
    .option("--with-references", "also remove the bindings and other keys that name it")
    .option("--new-default <id>", "for the default agent, the one that takes its place")
    .action(remove);
  editingCommand(command, "export", "Write an agent's entry, instructions and skills as one file, without secrets")
    .argument("<id>", "the agent")
    .option("-o, --output <file>", "a new file, in place of standard output")
    .option("--with-memory", "include the owner's USER.md, MEMORY.md and memory/")
    .action(share);
  addExamples(
    command,
    "switchyard agents list",
    'switchyard agents add ops --description "Deploys and incidents"',
    "switchyard agents export ops --output ops.agent.yaml",
    "switchyard agents add --from ops.agent.yaml",
    "switchyard agents remove ops --with-references",
  );
}

function list(options: EditingOptions): void {
  const { config, diagnostics } = loadChosenConfig(options.config);
  if (!config) throw configFailure(diagnostics);
  const bound = new Map<string, number>();
  for (const id of config.router.bindings.map(({ agentId }) => normalizeId(agentId))) {
    bound.set(id, (bound.get(id) ?? 0) + 1);
  }
  const agents = [...config.agents.values()].map(({ id, name, description, models, workspace, agentDir }) => {
    const isDefault = id === config.defaultAgentId;
    return {
      id,
      name,
      description,
      isDefault,
      model: models[0].ref,
      bindings: bound.get(id) ?? 0,
      workspace,
      agentDir,
    };
  });
  if (options.json) return printJson(agents);
  const rows = agents.map(({ id, isDefault, model, bindings, workspace }) => [
    isDefault ? `${id} (default)` : id,
    model,
    String(bindings),
    workspace,
  ]);
  print(table([["AGENT", "MODEL", "BINDINGS", "WORKSPACE"], ...rows]).join("\n"));
}

function add(name: string | undefined, options: AddOptions): void {
  const { config: _file, json: _json, from, trust = false, workspace, ...given } = options;
  // In the file a relative path starts at the home, but in a shell it starts here.
  const entry = workspace ? { ...given, workspace: workspace.startsWith("~") ? workspace : resolve(workspace) } : given;
  const change = onConfig(options, (origin) => {
    if (from !== undefined) return importAgent(origin, readPortable(from), { id: name, entry, isTrusted: trust });
    if (name !== undefined) return changeConfig(origin, (draft) => addAgent(draft, name, entry));
    throw new CommandError("Give the new agent an id, or name an exported one with --from.", EXIT.usage);
  });
  const id = change.result;
  const agent = change.config?.agents.get(id);
  if (agent && options.config === undefined) prepareFolders(agent);
  const binding = commandLine("bindings", "add", id, "--channel", "telegram");
  reportChange(change, options, { id, workspace: agent?.workspace }, [
    `Added the agent ${id}.${agent ? ` Its instructions are in ${agent.workspace}.` : ""}`,
    given.default ? "It takes the messages that no binding matches." : `To send it messages: ${binding}`,
  ]);
}

function prepareFolders(agent: AgentConfig): void {
  try {
    ensureWorkspace(agent);
  } catch (error) {
    note(`Its folders cannot be made: ${errorMessage(error)}. Check their paths.`);
  }
}

function remove(name: string, options: RemoveOptions): void {
  const { agent, change } = onConfig(options, (origin) => ({
    agent: loadConfig(origin).config?.agents.get(normalizeId(name)),
    change: changeConfig(origin, (draft) => removeAgent(draft, name, options)),
  }));
  const { id, removed } = change.result;
  const kept = agent ? [agent.workspace, agent.agentDir] : [];
  const successor = change.config?.defaultAgentId;
  const hadBindings = removed.some((key) => key.startsWith("bindings"));
  reportChange(change, options, { id, removed, kept, defaultAgentId: successor }, [
    `Removed the agent ${id}${removed.length > 0 ? `, with ${removed.join(", ")}` : ""}.`,
    ...(successor && (hadBindings || options.newDefault)
      ? [`Its messages now go to ${successor}, unless another binding matches.`]
      : []),
    "Its conversations, schedules and cards stay in the store, and its folders on disk.",
    ...kept.map((folder) => `  ${folder}`),
  ]);
}

function share(name: string, options: ExportOptions): void {
  const { portable, notes } = onConfig(options, (origin) => exportAgent(origin, name, options));
  const { output, json } = options;
  for (const text of notes) note(text);
  if (output === undefined) return json ? print(toJson(portable)) : print(renderPortable(portable).slice(0, -1));
  try {
    writeFileSync(output, renderPortable(portable), { flag: "wx", mode: 0o600 });
  } catch (error) {
    const cause = errorCode(error) === "EEXIST" ? "it exists already" : errorMessage(error);
    throw new CommandError(`${output} was not written: ${cause}. Choose another file.`);
  }
  const files = portable.files.map(({ path }) => path);
  if (json) printJson({ id: portable.id, file: resolve(output), files, notes });
  else {
    print(
      `Wrote the agent ${portable.id} with ${plural(files.length, "file")} to ${output}. Read it before you share it.`,
    );
  }
}
