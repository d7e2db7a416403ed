// OpenClaw reaches for the internet when it starts, so it only runs in a network namespace with nothing but loopback.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { networkInterfaces } from "node:os";

const WITH_LOOPBACK = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];
/** The second is for those who are not root. */
const WAYS = [["--net"], ["--net", "--map-root-user"]];

export function isOffline() {
  return Object.values(networkInterfaces()).every((addresses = []) => addresses.every(({ internal }) => internal));
}

/** Runs this command again in such a namespace, and exits as it does. Returns only if there is no way to. */
export async function moveOffline() {
  const flags = WAYS.find((way) => spawnSync("unshare", [...way, ...WITH_LOOPBACK, "true"]).status === 0);
  if (!flags) return;
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn("unshare", [...flags, ...WITH_LOOPBACK, ...command], { stdio: "inherit" });
  process.once("exit", () => child.kill());
  const [status] = await once(child, "exit");
  process.exit(status ?? 1);
}
