// The parts that follow a command's usage in its help.
import type { Command } from "commander";

export function section(title: string, lines: string[]): string {
  return ["", `${title}:`, ...lines.map((line) => `  ${line}`)].join("\n");
}

export function examples(...lines: string[]): string {
  return section("Examples", lines);
}

const MAX_OVERVIEW = 8;

/** For a command with subcommands, once they are declared. It shows the first few, and each of them its own. */
export function addExamples(command: Command, ...lines: string[]): void {
  command.addHelpText("after", examples(...lines.slice(0, MAX_OVERVIEW)));
  for (const verb of command.commands) {
    const own = lines.filter((line) => `${line} `.includes(`switchyard ${command.name()} ${verb.name()} `));
    verb.addHelpText("after", examples(...own));
  }
}
