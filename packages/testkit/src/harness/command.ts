// The built `switchyard` command as a child process.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const BUILT_COMMAND = fileURLToPath(new URL("../../../../apps/cli/dist/switchyard.js", import.meta.url));

export function builtCommand(): string {
  return resolve(process.env.SWITCHYARD_BIN ?? BUILT_COMMAND);
}

export interface CommandResult {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export class Command {
  /** Resolves once the process has ended and all its output is read. */
  readonly ended: Promise<CommandResult>;
  readonly #child: ChildProcessWithoutNullStreams;
  #output = "";
  #hasEnded = false;

  constructor(args: string[], options: { cwd: string; env: NodeJS.ProcessEnv; stdin?: string }) {
    const program = builtCommand();
    if (!existsSync(program)) throw new Error(`${program} does not exist. Run "npm run build" first.`);
    const child = spawn(process.execPath, [program, ...args], { cwd: options.cwd, env: options.env });
    this.#child = child;
    // A command may exit without reading its input.
    child.stdin.on("error", () => {}).end(options.stdin);

    const streams = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        streams[name] += text;
        this.#output += text;
      });
    }
    child.on("error", (error) => {
      this.#output += `${error.message}\n`;
    });

    // A test that times out never reaches its disposal.
    const killOrphan = (): void => void child.kill("SIGKILL");
    process.once("exit", killOrphan);
    this.ended = new Promise((resolveEnded) => {
      child.once("close", (code) => {
        process.off("exit", killOrphan);
        this.#hasEnded = true;
        resolveEnded({ code, ...streams });
      });
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** Both streams so far, in the order of arrival. */
  get output(): string {
    return this.#output;
  }

  signal(signal: NodeJS.Signals): void {
    this.#child.kill(signal);
  }

  /** Sends the signal, and waits for the end. */
  kill(signal: NodeJS.Signals): Promise<CommandResult> {
    this.#child.kill(signal);
    return this.ended;
  }
}
