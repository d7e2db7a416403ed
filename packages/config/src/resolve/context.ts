// What every step of one load shares.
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
}
