import { resolveHome } from "@switchyard/config";
import type { Finding } from "@switchyard/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { doctorReport } from "../doctor-report.ts";
import { EXIT } from "../exit.ts";
import { positiveInteger } from "../flags.ts";
import { examples } from "../help.ts";
import { print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";

const MAX_TIMEOUT_SECONDS = 600;

const NOTES = `
No gateway is needed, and a running one is not disturbed. Each model in use gets one request of a few tokens.
Exit status: 0 no error (warnings do not count), 1 an error, 78 an error in the configuration.`;

export function define(command: Command): void {
  command
    .option("--offline", "ask no model and no channel")
    .option("--timeout <seconds>", "how long each may take to answer (default: 15)", readTimeout)
    .option("--json", "print the findings as JSON")
    .addHelpText("after", NOTES)
    .addHelpText(
      "after",
      examples(
        "switchyard doctor",
        "switchyard doctor --offline",
        "switchyard doctor --json | jq '.findings[].remedy'",
      ),
    )
    .action(doctor);
}

function readTimeout(text: string): number {
  const seconds = positiveInteger(text);
  if (seconds > MAX_TIMEOUT_SECONDS) throw new InvalidArgumentError(`Give at most ${MAX_TIMEOUT_SECONDS}.`);
  return seconds;
}

async function doctor(options: { offline?: boolean; timeout?: number; json?: boolean }): Promise<void> {
  const { env, stdout } = process;
  const home = resolveHome(env);
  const findings = await withProgress("Checking", async () => {
    const { runDoctor } = await import("@switchyard/gateway/doctor");
    const timeoutMs = options.timeout && options.timeout * 1000;
    return runDoctor({ home, env, isOffline: options.offline ?? false, timeoutMs });
  });
  process.exitCode = statusOf(findings);
  if (options.json) printJson({ home, findings });
  else print(doctorReport(findings, stdout.columns || Infinity));
}

function statusOf(findings: Finding[]): number {
  const errors = findings.filter(({ level }) => level === "error");
  if (errors.some(({ area }) => area === "configuration")) return EXIT.config;
  return errors.length > 0 ? EXIT.failed : EXIT.done;
}
