// What every step of one load shares.
import type { Checked } from "../checked-copy.ts";
import type { Locator } from "../locations.ts";
import type { Reading } from "../read/conform.ts";
import type { Source } from "../read/source.ts";
import type { Env } from "../read/variables.ts";

/** `source`, `variables` and `envFile` are those of the main file and the home. */
export interface Context extends Reading {
  home: string;
  /** The process's own. */
  env: Env;
  /** Makes a further file part of this load. */
  open(file: string): Source;
  locate: Locator;
  /** Collects every secret value that the load comes across. */
  secrets: Set<string>;
  /** Collects the agents that a load from the checked copy must resolve at once. */
  urgentAgentIds: Set<string>;
  /** Present if these very inputs have passed every check before, so that only what is used needs resolving. */
  checked?: Checked;
}
