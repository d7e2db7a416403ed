import { ConfigError, resolveHome } from "@switchyard/config";
import { StartError, startGateway } from "@switchyard/gateway";
import { configFailure } from "./configuration.ts";
import { CommandError } from "./exit.ts";
import { commandLine } from "./invocation.ts";
import { nextSteps } from "./next-steps.ts";
import { print } from "./output.ts";
import { version } from "./version.ts";

/** Starts the gateway of this home, and tells a newcomer what to do next. */
export async function launch(): Promise<{ stop(): Promise<void> }> {
  const { env } = process;
  const home = resolveHome(env);
  const gateway = await startGateway({ home, env, version }).catch((error: unknown) => {
    if (error instanceof ConfigError) throw configFailure(error.diagnostics);
    throw error instanceof StartError ? new CommandError(error.message) : error;
  });
  const advice = nextSteps(gateway.config, gateway.firstStart !== undefined);
  if (advice) print(advice);
  print(`Open the console: ${gateway.signInLink()}`);
  print(`The link works once. For another: ${commandLine("console")}`);
  return gateway;
}
