// Every check, with the area under which a failure of the check itself is reported.
import type { DoctorArea } from "@switchyard/protocol";
import { checkChannels } from "./channels.ts";
import type { Check } from "./check.ts";
import { checkCluster } from "./cluster.ts";
import { checkConfiguration } from "./configuration.ts";
import { checkDisk } from "./disk.ts";
import { checkFiles } from "./files.ts";
import { checkModels } from "./models.ts";
import { checkPostgres } from "./postgres.ts";
import { checkSandbox } from "./sandbox.ts";
import { checkSecurity } from "./security/index.ts";
import { checkStore } from "./store.ts";

export const CHECKS: readonly [DoctorArea, Check][] = [
  ["configuration", checkConfiguration],
  ["files", checkFiles],
  ["store", checkPostgres],
  ["store", checkStore],
  ["cluster", checkCluster],
  ["disk", checkDisk],
  ["models", checkModels],
  ["channels", checkChannels],
  ["sandbox", checkSandbox],
  ["security", checkSecurity],
];
