import type { Config } from "@switchyard/config";
import type { Models } from "@switchyard/models";
import type { Logger, PassingEvent } from "@switchyard/protocol";
import type { Store } from "@switchyard/store";
import type { SandboxSupport } from "@switchyard/tools";
import type { Lines } from "./peers/lines.ts";
import type { Clock } from "./runs/clock.ts";

/** What the runtime is given. */
export interface Services {
  store: Store;
  models: Models;
  log: Logger;
  clock: Clock;
  lines: Lines;
  /** Whether commands can be sandboxed here. It is tried once, when first asked. */
  probeSandbox: () => Promise<SandboxSupport>;
  /** The configuration in force now. */
  config: () => Config;
  /** Masks the configured secrets. */
  redact: (text: string) => string;
  /** The same for a text that is still growing. */
  redactDraft: (text: string) => string;
  /** Tells whoever is watching, and stores nothing. */
  announce: (event: PassingEvent) => void;
}
