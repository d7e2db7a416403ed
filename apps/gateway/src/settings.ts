// The live configuration together with what follows from it: the token, the masks, the log and the workspaces.
import { type Config, createRedactor, ensureToken, formatDiagnostic, type LiveConfig } from "@switchyard/config";
import type pino from "pino";
import { withWorkspaces } from "./workspaces.ts";

/** Fewer characters of a secret tell nothing, and would hold back ordinary words. */
const TELLING_CHARS = 5;

export class Settings {
  readonly live: LiveConfig;
  token = "";
  readonly #home: string;
  /** Only grows: a run that began under an old key may still quote it. */
  readonly #secrets = new Set<string>();
  #redact = createRedactor([]);
  #prepared: Config | undefined;

  constructor(home: string, live: LiveConfig) {
    this.#home = home;
    this.live = live;
    this.refresh();
  }

  readonly current = (): Config => this.#prepared ?? this.live.current;

  readonly redact = (text: string): string => this.#redact(text);

  /** For a text that is still growing: an end that may become a secret is held back. */
  readonly redactDraft = (text: string): string => {
    const masked = this.#redact(text);
    const starts = [...this.#secrets].map((secret) => {
      const start = masked.lastIndexOf(secret.slice(0, TELLING_CHARS));
      return start >= 0 && secret.length > TELLING_CHARS && secret.startsWith(masked.slice(start))
        ? start
        : masked.length;
    });
    return masked.slice(0, Math.min(...starts));
  };

  refresh(): void {
    this.#prepared = undefined;
    const { gateway, secrets } = this.live.current;
    this.token = gateway.token ?? ensureToken(this.#home);
    for (const secret of [this.token, ...secrets]) {
      // Log lines and frames are masked after they have become JSON.
      this.#secrets.add(secret).add(JSON.stringify(secret).slice(1, -1));
    }
    this.#redact = createRedactor([...this.#secrets]);
  }

  /** Call at the start, and whenever a save has been applied. */
  prepareWorkspaces(log: pino.Logger): void {
    this.#prepared = withWorkspaces(this.live.current, log);
  }

  logState(log: pino.Logger): void {
    const { serving, diagnostics, needsRestart } = this.live.status();
    for (const diagnostic of diagnostics) {
      log[diagnostic.severity === "error" ? "error" : "warn"](formatDiagnostic(diagnostic));
    }
    if (serving === "last-good") log.error("The configuration has errors, so its last good version is serving");
    if (needsRestart.length > 0) log.warn(`Restart the gateway to apply: ${needsRestart.join(", ")}`);
  }
}
