// The process that runs a script: the gateway's own Node, with nothing to reach but its pipes.
import type { Launch } from "../processes/group.ts";
import { sandboxed } from "../shell/sandbox.ts";
import { HARNESS } from "./harness.ts";
import { MAX_HEAP_MB, MAX_MEMORY_MB } from "./limits.ts";

/** Calls get the first output to themselves, as descriptor 3. All that is printed goes to the second. */
const SET_UP = `exec 3>&1 1>&2; ulimit -c 0; ulimit -d ${MAX_MEMORY_MB * 1024} 2>/dev/null; exec env -i "$@"`;

/** Without `bubblewrap` it runs on the host. `hidden` names folders that must not show under a system folder. */
export function scriptLaunch(bubblewrap: string | undefined, hidden: readonly string[]): Launch {
  // Files in /tmp, workers and other processes would be memory beyond the limit. Node's flag is no sandbox by itself.
  const noFilesOrProcesses = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const node = [process.execPath, noFilesOrProcesses, "--no-warnings", `--max-old-space-size=${MAX_HEAP_MB}`];
  const launch = { command: "/bin/sh", args: ["-c", SET_UP, "sh", ...node, "-e", HARNESS], cwd: "/", env: {} };
  if (!bubblewrap) return launch;
  return sandboxed(bubblewrap, launch, { network: false, binds: [], hidden, untrustedEnv: {} });
}
