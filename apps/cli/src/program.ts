// The list of commands. Each declares its own arguments, in a file that is loaded only when it is named.
import { Command, CommanderError } from "commander";
import { EXIT, exitWhenOutputFails } from "./exit.ts";
import { examples } from "./help.ts";
import { version } from "./version.ts";

interface Entry {
  summary: string;
  load(): Promise<{ define: (command: Command) => void }>;
}

const SETTING_UP: Record<string, Entry> = {
  init: { summary: "Set up a model and chat apps, and test them", load: () => import("./commands/init.ts") },
  start: { summary: "Run the gateway in the foreground", load: () => import("./commands/start.ts") },
  service: { summary: "Run the gateway under systemd or launchd", load: () => import("./commands/service.ts") },
  import: { summary: "Move in from OpenClaw", load: () => import("./commands/import.ts") },
  doctor: { summary: "Find what is wrong or risky, with remedies", load: () => import("./commands/doctor.ts") },
};

const CONFIGURING: Record<string, Entry> = {
  config: { summary: "Check, read and change the configuration", load: () => import("./commands/config.ts") },
  agents: { summary: "Add, list, remove and share agents", load: () => import("./commands/agents.ts") },
  bindings: { summary: "Choose which agent gets which messages", load: () => import("./commands/bindings.ts") },
  route: { summary: "Explain which agent a message would reach", load: () => import("./commands/route.ts") },
  pairing: { summary: "Decide who may write to the agents", load: () => import("./commands/pairing.ts") },
  specialists: { summary: "List the roles that an agent can give", load: () => import("./commands/specialists.ts") },
  hooks: { summary: "List the webhooks and their latest calls", load: () => import("./commands/hooks.ts") },
};

const TALKING: Record<string, Entry> = {
  ask: { summary: "Get one answer from an agent", load: () => import("./commands/ask.ts") },
  chat: { summary: "Talk with an agent in the terminal", load: () => import("./commands/chat.ts") },
  console: { summary: "Print a link that signs in to the console", load: () => import("./commands/console.ts") },
};

const WORKING: Record<string, Entry> = {
  cron: { summary: "Schedule reminders and recurring work", load: () => import("./commands/cron.ts") },
  board: { summary: "Make and follow cards: work that lasts", load: () => import("./commands/board.ts") },
  workflow: { summary: "Check, run and follow workflows", load: () => import("./commands/workflow.ts") },
  team: { summary: "Start, follow and address teams of agents", load: () => import("./commands/team.ts") },
  goal: { summary: "Give the coordinator a goal, and follow it", load: () => import("./commands/goal.ts") },
  round: { summary: "Have agents deliberate, and follow them", load: () => import("./commands/round.ts") },
};

const WATCHING: Record<string, Entry> = {
  status: { summary: "Show the gateway's health and its work in hand", load: () => import("./commands/status.ts") },
  runs: { summary: "Watch, steer, pause, retry and cancel runs", load: () => import("./commands/runs.ts") },
  approvals: { summary: "Decide what waits for a person", load: () => import("./commands/approvals.ts") },
  why: { summary: "Show what became of recent messages", load: () => import("./commands/why.ts") },
  deliveries: { summary: "Deal with undelivered messages", load: () => import("./commands/deliveries.ts") },
  usage: { summary: "Show tokens, cost and what budgets have left", load: () => import("./commands/usage.ts") },
  nodes: { summary: "List and drain the gateways of a cluster", load: () => import("./commands/nodes.ts") },
  logs: { summary: "Show or follow the gateway's log", load: () => import("./commands/logs.ts") },
  pause: { summary: "Halt all model calls until resumed", load: () => import("./commands/pause.ts") },
  resume: { summary: "End a pause", load: () => import("./commands/resume.ts") },
  call: { summary: "Call any admin method", load: () => import("./commands/call.ts") },
};

const KEEPING: Record<string, Entry> = {
  sessions: { summary: "List, read and export conversations", load: () => import("./commands/sessions.ts") },
  backup: { summary: "Save the whole home in one file", load: () => import("./commands/backup.ts") },
  restore: { summary: "Verify a backup, and bring it back", load: () => import("./commands/restore.ts") },
  store: {
    summary: "Show and prune what is stored, or move it to Postgres",
    load: () => import("./commands/store.ts"),
  },
  erase: { summary: "Erase one person's data", load: () => import("./commands/erase.ts") },
};

/** By their heading in the help. */
const GROUPS = {
  "Set up:": SETTING_UP,
  "Configure:": CONFIGURING,
  "Talk:": TALKING,
  "Give work:": WORKING,
  "Watch and control:": WATCHING,
  "Keep data:": KEEPING,
};

const CLOSING_HELP = `${examples("switchyard init", "switchyard start", 'switchyard ask "What can you do?"', "switchyard help route")}

All state is in $SWITCHYARD_HOME, by default ~/.switchyard.
Exit status: 0 done, 1 failed, 2 wrong usage, 78 bad configuration.`;

/** Only the commands that are wanted get their arguments and their help. */
export async function buildProgram(isWanted: (name: string) => boolean): Promise<Command> {
  const program = new Command("switchyard")
    .description("A self-hosted gateway that puts a team of AI agents behind your chat apps.")
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the usage, with examples.")
    .addHelpText("after", CLOSING_HELP)
    .exitOverride();

  for (const [heading, entries] of Object.entries(GROUPS)) {
    for (const [name, entry] of Object.entries(entries)) {
      const command = program.command(name).description(entry.summary).helpGroup(heading);
      if (isWanted(name)) (await entry.load()).define(command);
    }
  }
  program.commandsGroup("Learn more:").helpCommand("help [command]", "Show a command's options, with examples");
  return program;
}

export async function runProgram(args: string[]): Promise<void> {
  const [first, second] = args.filter((arg) => !arg.startsWith("-"));
  const program = await buildProgram((name) => name === (first === "help" ? second : first));

  // The gateway outlives whoever reads its output.
  if (first !== "start") process.stdout.on("error", exitWhenOutputFails);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  }
}
