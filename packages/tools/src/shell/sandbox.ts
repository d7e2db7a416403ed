// Runs a program under bubblewrap, and finds out whether that can be done here.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import type { SandboxSettings } from "@switchyard/protocol";
import { childEnvironment } from "../processes/environment.ts";
import type { Launch } from "../processes/group.ts";
import { type PreparedLaunch, RunningCommand } from "./command.ts";
import { isWithin, realPathOf } from "./paths.ts";
import { bind } from "./contract-mounts.ts";
import { rootMounts, type WorkingRoot } from "./root-mounts.ts";
import { SYSTEM_PATH, systemPaths } from "./system-mounts.ts";

export interface Confinement extends Pick<SandboxSettings, "network" | "binds"> {
  /** Absent: the program works in an empty folder that goes when it ends. */
  root?: WorkingRoot;
  /** Folders that stay invisible even where they lie under a mounted one. */
  hidden: readonly string[];
  /** Variables that are not the operator's. They are set only inside, since some would steer bubblewrap itself. */
  untrustedEnv: Record<string, string>;
}

/** `problem` is a sentence with the cause and the remedy. */
export type SandboxSupport = { program: string } | { problem: string };

const PROBE_SECONDS = 20;
/** `spawnGroup` gives the new session. With --new-session, the sandbox would leave the group that is watched. */
const ISOLATION = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"];
const PRIVATE_FOLDERS = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"];

/** `launch.env` holds only the operator's variables. The result is for `spawnGroup`. */
export function sandboxed(bubblewrap: string, launch: Launch, confinement: Confinement): PreparedLaunch {
  const { root, network, binds, untrustedEnv } = confinement;
  const hidden = confinement.hidden.flatMap((path) => realPathOf(path) ?? []);
  const visible = [...systemPaths(network).map((path) => ({ path, isWritable: false })), ...binds];
  const { args: working, finish } = root ? rootMounts(root) : { args: [], finish: undefined };
  const top = root?.folder ?? root?.path;
  const hiddenInRoot = hidden.filter((path) => top && path !== top && isWithin(top, path));
  const args = [
    ...ISOLATION,
    ...(network ? ["--share-net"] : []),
    ...PRIVATE_FOLDERS,
    ...visible
      .toSorted((one, other) => one.path.length - other.path.length)
      .flatMap(({ path, isWritable }) => [...bind(path, isWritable), ...covers(path, hidden)]),
    ...working,
    ...hiddenInRoot.flatMap((path) => ["--tmpfs", path]),
    "--remount-ro",
    "/",
    "--chdir",
    top ? (launch.cwd ?? top) : "/tmp",
    ...Object.entries(untrustedEnv).flatMap(([name, value]) => ["--setenv", name, value]),
    "--",
    launch.command,
    ...launch.args,
  ];
  const PATH = `${dirname(process.execPath)}:${SYSTEM_PATH}`;
  const env = childEnvironment({ PATH, HOME: "/tmp", TMPDIR: "/tmp", ...launch.env });
  return { command: bubblewrap, args, cwd: "/", env, finish };
}

/** Empty folders over whatever a mount would show of the hidden ones. */
function covers(mounted: string, hidden: readonly string[]): string[] {
  const source = realPathOf(mounted);
  if (source === undefined) return [];
  return hidden
    .filter((path) => isWithin(source, path))
    .toSorted((one, other) => other.length - one.length)
    .flatMap((path) => ["--tmpfs", join(mounted, relative(source, path))]);
}

/** Starts a real sandbox, since a container or a kernel setting can forbid what an installed bubblewrap needs. */
export async function probeSandbox(): Promise<SandboxSupport> {
  if (process.platform !== "linux") {
    return { problem: "The sandbox needs Linux. Run the gateway on Linux, or in a Linux virtual machine." };
  }
  const folders = (process.env.PATH ?? SYSTEM_PATH).split(":").filter((folder) => isAbsolute(folder));
  const program = folders.map((folder) => join(folder, "bwrap")).find((path) => existsSync(path));
  if (!program) {
    return { problem: "bubblewrap is not installed. Install it (apt install bubblewrap) and restart the gateway." };
  }

  const nothing = { command: "/bin/sh", args: ["-c", ":"], env: {} };
  const launch = sandboxed(program, nothing, { network: false, binds: [], hidden: [], untrustedEnv: {} });
  const trial = new RunningCommand(launch, PROBE_SECONDS, { redact: String, redactDraft: String });
  const { isSuccess, summary } = await trial.ended;
  if (isSuccess) return { program };
  const cause = trial.output.read().text.trim() || `it ${summary}`;
  return {
    problem:
      `bubblewrap does not work here (${cause}). It needs user namespaces, which most containers and some ` +
      "kernels forbid. Allow them and restart the gateway.",
  };
}
