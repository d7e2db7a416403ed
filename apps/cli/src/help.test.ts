import type { Command } from "commander";
import { expect, test, vi } from "vitest";
import { buildProgram } from "./program.ts";

vi.mock("./version.ts", () => ({ version: "0.0.0" }));

const family = (command: Command): Command[] => [command, ...command.commands.flatMap(family)];
const pathOf = (command: Command): string => `${command.parent ? `${pathOf(command.parent)} ` : ""}${command.name()}`;

function examplesOf(command: Command): string[] {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return /^Examples:\n((?: {2}.*\n)+)/m.exec(help)?.[1]?.trimEnd().split("\n") ?? [];
}

/** The arguments that a shell would give to `switchyard`, the last one if the line has several. */
function argumentsOf(example: string): string[] {
  const words = example.replace(/"\$\((switchyard.*)\)"/, "$1").match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const rest = words.slice(words.findIndex((word) => word === "switchyard") + 1);
  const end = rest.findIndex((word) => /^([|<>#]|&&)/.test(word));
  return rest.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
}

/** The command that an example runs, or else why it is refused. No action takes place. */
async function commandRunBy(example: string): Promise<string> {
  const args = argumentsOf(example);
  if (args[0] === "help") return "switchyard";
  const program = await buildProgram((name) => name === args[0]);
  let outcome = "nothing";
  for (const command of family(program)) {
    command.configureOutput({ writeErr: () => {} });
    if (command.commands.length === 0) command.action(() => void (outcome = pathOf(command)));
  }
  await program.parseAsync(args, { from: "user" }).catch((error: Error) => (outcome = error.message));
  return outcome;
}

const commands = family(await buildProgram(() => true));

test("the help of every command has an example that runs it, and no example is refused", async () => {
  expect(commands.length).toBeGreaterThan(100);

  const outcomes = new Map<string, string>();
  for (const example of new Set(commands.flatMap(examplesOf))) outcomes.set(example, await commandRunBy(example));
  expect.soft([...outcomes].filter(([, outcome]) => !outcome.startsWith("switchyard"))).toEqual([]);

  const isShown = (command: Command) =>
    examplesOf(command).some((example) => `${outcomes.get(example)} `.startsWith(`${pathOf(command)} `));
  expect(commands.filter((command) => !isShown(command)).map(pathOf)).toEqual([]);
});
