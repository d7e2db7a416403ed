import type { Command } from "commander";
import { EXIT } from "../exit.ts";
import { examples } from "../help.ts";
import { firstSignal } from "../signals.ts";
import { withoutFutileRestart } from "../supervisor.ts";

export function define(command: Command): void {
  command
    .addHelpText("after", "\nA first start writes a configuration. Ctrl-C stops; unfinished work resumes next time.")
    .addHelpText("after", examples("switchyard start", "SWITCHYARD_HOME=/srv/switchyard switchyard start"))
    .action(start);
}

export async function start(): Promise<void> {
  // The gateway outlives whoever reads its output.
  process.stdout.on("error", () => {});
  // Before the gateway's code loads, so that no signal finds the process unprepared.
  const signalled = firstSignal(["SIGTERM", "SIGINT"], EXIT.done);
  const launching = import("../launch.ts").then(({ launch }) => launch());

  // A start-up that is cut short needs no tidying: the gateway survives being killed at any instant.
  const gateway = await Promise.race([launching, signalled]).catch((error: unknown) => {
    throw withoutFutileRestart(error);
  });
  if (!gateway) return;
  await signalled;
  await gateway.stop();
}
