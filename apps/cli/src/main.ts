#!/usr/bin/env node
import { exit, reportFailure } from "./exit.ts";

async function main(args: string[]): Promise<void> {
  // A plain `start` has nothing to parse, and the gateway would hold the parser in memory for good.
  if (args.length === 1 && args[0] === "start") {
    const { start } = await import("./commands/start.ts");
    return start();
  }
  const { runProgram } = await import("./program.ts");
  return runProgram(args);
}

// With nobody reading standard error there is nowhere left to report that.
process.stderr.on("error", () => {});
void main(process.argv.slice(2)).catch(reportFailure).then(exit);
