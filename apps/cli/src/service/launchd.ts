import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { shellWord } from "../invocation.ts";
import { launchdPlist } from "./definition.ts";
import { attempt, demand, type Manager, numberIn, type Scope } from "./manager.ts";

const USER_REMEDY = "A user's service needs that user to be logged in at the screen. Otherwise use --system.";
const SYSTEM_REMEDY = "A service of the whole machine needs root: use sudo.";
const UNLOAD_POLL_MS = 200;
const UNLOAD_POLLS = 175;

export function launchd({ name, isSystem }: Scope, home: string): Manager {
  const domain = isSystem ? "system" : `gui/${userInfo().uid}`;
  const target = `${domain}/${name}`;
  const folder = isSystem ? "/Library/LaunchDaemons" : join(homedir(), "Library", "LaunchAgents");
  const file = join(folder, `${name}.plist`);
  const logFile = join(home, "gateway.log");
  const launchctl = (...args: string[]): void => void demand("launchctl", args, isSystem ? SYSTEM_REMEDY : USER_REMEDY);
  const isLoaded = (): boolean => attempt("launchctl", ["print", target]).ok;

  function unload(): void {
    if (!isLoaded()) return;
    launchctl("bootout", target);
    // `bootout` can return before the process has ended, and until then `bootstrap` fails.
    for (let polls = 0; polls < UNLOAD_POLLS && isLoaded(); polls++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, UNLOAD_POLL_MS);
    }
  }

  return {
    file,
    logCommand: `tail -f ${shellWord(logFile)}`,
    render: (service) => launchdPlist(service, logFile),
    register: () => launchctl("enable", target),
    restart() {
      unload();
      launchctl("bootstrap", domain, file);
    },
    unregister(removeFile) {
      unload();
      removeFile();
    },
    state() {
      const { ok, output } = attempt("launchctl", ["print", target]);
      const state = (ok && /^\s*state = (.+)$/m.exec(output)?.[1]) || "not loaded";
      return {
        isRunning: state === "running",
        state,
        pid: numberIn(output, /^\s*pid = (\d+)/m),
        lastExitStatus: numberIn(output, /^\s*last exit code = (\d+)/m),
      };
    },
    advice: () => (isSystem ? [] : ["It runs only while you are logged in. To run it from boot on, use --system."]),
  };
}
