// Risky settings. Each may be meant, so each is a warning.
import type { Finding } from "@switchyard/protocol";
import { type Context, NEEDS_CONFIG, reporterFor } from "../check.ts";
import { accessRisks } from "./access.ts";
import { agentRisks } from "./agents.ts";
import { exposureRisks } from "./exposure.ts";

const report = reporterFor("security");

export async function checkSecurity(context: Context): Promise<Finding[]> {
  const { config } = context;
  if (!config) return [report.skipped("settings", NEEDS_CONFIG)];
  const risks = [...exposureRisks(config), ...accessRisks(config, context), ...agentRisks(config)];
  return risks.length > 0 ? risks : [report.ok("settings", "None is risky.")];
}
