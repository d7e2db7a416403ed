import { existsSync } from "node:fs";
import { homePaths, specialistProblems } from "@switchyard/config";
import type { Diagnostic, Finding } from "@switchyard/protocol";
import { FINISH_RESTORE, HALF_RESTORED, isHalfRestored } from "../restore-plan.ts";
import { type Context, reporterFor } from "./check.ts";
import { shortPath } from "./wording.ts";

const report = reporterFor("configuration");

export async function checkConfiguration({ home, config, diagnostics }: Context): Promise<Finding[]> {
  if (isHalfRestored(home)) return [report.error(home, HALF_RESTORED, FINISH_RESTORE)];
  const file = homePaths(home).config;
  if (!config && !existsSync(file)) {
    const remedy = 'Run "switchyard init". If you have a home elsewhere, set SWITCHYARD_HOME to it.';
    return [report.error(file, "There is no configuration yet.", remedy)];
  }

  const toFinding = ({ severity, file: at, line, key, message, remedy }: Diagnostic): Finding =>
    report[severity === "error" ? "error" : "warning"](
      `${shortPath(home, at)}:${line}`,
      key ? `${key}: ${message}` : message,
      remedy,
    );
  // A faulty specialist is left out, and the gateway serves without it.
  const specialists = specialistProblems(config?.agents.values() ?? []).map(
    (problem): Diagnostic => ({ ...problem, severity: "warning" }),
  );
  const findings = [...diagnostics, ...specialists].map(toFinding);

  if (!diagnostics.some(({ severity }) => severity === "error")) return [report.ok(file, "Valid."), ...findings];
  if (!config) return findings;
  const message = "Its last good version serves in its place, and the other checks are about that version.";
  return [
    ...findings,
    report.warning(file, message, "Mend the errors. A running gateway takes up the file when you save."),
  ];
}
