// Checks an installation. It changes nothing, and works with or without a running gateway.
import { type Config, createRedactor, type Env, loadConfig, openLastGood } from "@switchyard/config";
import { DOCTOR_AREAS, errorMessage, type Finding } from "@switchyard/protocol";
import type { Store } from "@switchyard/store";
import { type Context, reporterFor } from "./check.ts";
import { CHECKS } from "./checks.ts";
import { readPostgres } from "./postgres.ts";
import { prepareNetwork, PROBE_TIMEOUT_MS } from "./probes.ts";
import { readStoreState } from "./store.ts";

export interface DoctorOptions {
  home: string;
  env: Env;
  isOffline: boolean;
  /** For each request. */
  timeoutMs?: number;
  /** Given by the gateway, when the checks run inside it. */
  store?: Store;
}

/** The findings are ordered by area, and quote no secret. */
export async function runDoctor(options: DoctorOptions): Promise<Finding[]> {
  const { home, env, timeoutMs = PROBE_TIMEOUT_MS } = options;
  const { config: saved, diagnostics } = loadConfig({ home, env });
  const config = saved ?? loadLastGood(home, env);
  const postgres = await readPostgres(config, timeoutMs);
  // Before any request: reading a large file holds up the process, and would use up their deadlines.
  const store = await readStoreState(home, postgres, options.store).catch(
    (error: unknown) => ({ state: "unreadable", problem: errorMessage(error) }) as const,
  );
  // A gateway has set its own proxy, which must stay.
  const proxyFaults = config && !options.store ? await adoptProxy(config) : [];
  const isOffline = options.isOffline || proxyFaults.length > 0;

  const findings = [
    ...(await runChecks({ home, env, config, diagnostics, store, postgres, isOffline, timeoutMs })),
    ...proxyFaults,
  ];
  const redact = createRedactor(config?.secrets ?? []);
  return DOCTOR_AREAS.flatMap((area) => findings.filter((finding) => finding.area === area)).map((finding) => {
    const shown = { ...finding, subject: redact(finding.subject), message: redact(finding.message) };
    if (shown.remedy !== undefined) shown.remedy = redact(shown.remedy);
    return shown;
  });
}

function loadLastGood(home: string, env: Env): Config | undefined {
  const read = openLastGood(home);
  return read && loadConfig({ home, env }, read).config;
}

async function adoptProxy(config: Config): Promise<Finding[]> {
  try {
    await prepareNetwork(config);
    return [];
  } catch (error) {
    const message = "The gateway cannot start with it, and no model or channel was asked.";
    return [reporterFor("configuration").error("proxy", message, errorMessage(error))];
  }
}

/** A check that fails does not keep the others from reporting. */
async function runChecks(context: Context): Promise<Finding[]> {
  const remedy = "Mend the other findings and run this again. If it lasts, report it as a bug.";
  const running = CHECKS.map(([area, check]) =>
    check(context).catch((error: unknown) => [
      reporterFor(area).error(area, `This could not be checked: ${errorMessage(error)}`, remedy),
    ]),
  );
  return (await Promise.all(running)).flat();
}
