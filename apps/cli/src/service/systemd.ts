import { homedir, userInfo } from "node:os";
import { join } from "node:path";
import { systemdUnit } from "./definition.ts";
import { attempt, demand, type Manager, numberIn, type Scope } from "./manager.ts";

const USER_REMEDY =
  "A user's service needs systemd and a login of that user, not su or sudo. Otherwise use --system, or --print for another supervisor.";
const SYSTEM_REMEDY = "A service of the whole machine needs systemd, and root: use sudo.";

export function systemd({ name, isSystem }: Scope): Manager {
  const unit = `${name}.service`;
  const scope = isSystem ? [] : ["--user"];
  const userFolder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user");
  const systemctl = (...args: string[]): string =>
    demand("systemctl", [...scope, ...args], isSystem ? SYSTEM_REMEDY : USER_REMEDY);

  return {
    file: join(isSystem ? "/etc/systemd/system" : userFolder, unit),
    logCommand: ["journalctl", ...scope, "--unit", name, "--follow"].join(" "),
    render: systemdUnit,
    register() {
      systemctl("daemon-reload");
      systemctl("enable", unit);
    },
    restart: () => void systemctl("restart", unit),
    unregister(removeFile) {
      systemctl("disable", "--now", unit);
      removeFile();
      systemctl("daemon-reload");
    },
    state() {
      const shown = systemctl("show", unit, "--property=ActiveState,SubState,MainPID,ExecMainStatus");
      const property = (key: string): string => new RegExp(`^${key}=(.*)$`, "m").exec(shown)?.[1] ?? "unknown";
      return {
        isRunning: property("SubState") === "running",
        state: `${property("ActiveState")} (${property("SubState")})`,
        pid: numberIn(shown, /^MainPID=([1-9]\d*)$/m),
        lastExitStatus: numberIn(shown, /^ExecMainStatus=(\d+)$/m),
      };
    },
    advice() {
      const { username } = userInfo();
      if (isSystem || attempt("loginctl", ["show-user", username, "--property=Linger"]).output === "Linger=yes") {
        return [];
      }
      return [`It runs only while you are logged in. To run it from boot on: loginctl enable-linger ${username}`];
    },
  };
}
