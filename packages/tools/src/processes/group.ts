// A program in a session and process group of its own, none of which outlives the program or the gateway.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";

export interface Launch {
  command: string;
  args: readonly string[];
  cwd?: string;
  /** The whole environment. See `childEnvironment`. */
  env: Record<string, string>;
}

export interface Exit {
  /** 127 when the program was not found, as in a shell. */
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why nothing was started, such as a missing `cwd`. */
  error?: Error;
}

export interface ProcessGroup {
  /** A write that nobody reads any more fails through its callback only. */
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves once the program has ended and its output is read. Never rejects. */
  exited: Promise<Exit>;
  /** Asks the group to end, and soon after kills it. */
  end(): Promise<Exit>;
}

const TERM_GRACE_MS = 400;
/** A process that left the group can hold the pipes open for ever. */
const DRAIN_MS = 250;

/**
 * Leaves a watcher in the group, then becomes the program. Only the gateway holds the other end of descriptor 3,
 * so the read returns when the gateway dies, however it dies. While the watcher lives, the group's id is not reused.
 */
const WATCHED = `(trap '' HUP INT TERM; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 &); exec "$@" 3<&-`;

export function spawnGroup({ command, args, cwd, env }: Launch): ProcessGroup {
  const child: ChildProcessWithoutNullStreams = spawn("/bin/sh", ["-c", WATCHED, "sh", command, ...args], {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  let hasExited = false;
  let timer: NodeJS.Timeout | undefined;

  const signalGroup = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, signal);
    } catch {
      // The group is empty already.
    }
  };
  const closePipes = (): void => {
    for (const pipe of child.stdio) pipe?.destroy();
  };

  const exited = new Promise<Exit>((resolve) => {
    child.once("error", (error) => {
      hasExited = true;
      resolve({ code: null, signal: null, error });
    });
    child.once("exit", () => {
      hasExited = true;
      signalGroup("SIGKILL");
      clearTimeout(timer);
      // The immediate comes after a round of reading, even when a busy gateway made the timer late.
      timer = setTimeout(() => setImmediate(closePipes), DRAIN_MS);
    });
    child.once("close", (code, signal) => {
      clearTimeout(timer);
      resolve({ code, signal });
    });
  });
  for (const pipe of child.stdio) pipe?.on("error", () => undefined);

  const end = (): Promise<Exit> => {
    if (hasExited || timer) return exited;
    signalGroup("SIGTERM");
    timer = setTimeout(() => signalGroup("SIGKILL"), TERM_GRACE_MS);
    return exited;
  };
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, end };
}
