// Commands that we suggest, written so that they work when pasted into another terminal.
import { basename } from "node:path";

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Whether this is the installed command, which is on the PATH, and not a checkout's. */
export function isInstalled(): boolean {
  return basename(process.argv[1] ?? "") === "switchyard" && process.env.npm_command === undefined;
}

export function commandLine(...args: string[]): string {
  const home = process.env.SWITCHYARD_HOME;
  const variables = home ? [`SWITCHYARD_HOME=${shellWord(home)}`] : [];
  return [...variables, isInstalled() ? "switchyard" : "npx switchyard", ...args.map(shellWord)].join(" ");
}
