// What an import tells the person who runs it.

/** Its message names the cause and the remedy. */
export class ImportError extends Error {
  override readonly name = "ImportError";
}

export interface Finding {
  /** A key, a file, a schedule or a conversation. */
  subject: string;
  reason: string;
}

export interface Moved {
  agents: string[];
  /** As `channel/account`. Those that are switched off are not among them. */
  accounts: string[];
  providers: string[];
  mcpServers: string[];
  bindings: number;
  /** The names of the variables in `.env`. */
  variables: string[];
  files: number;
  people: number;
  schedules: number;
  conversations: number;
  messages: number;
}

export interface ImportReport {
  source: string;
  home: string;
  isDryRun: boolean;
  moved: Moved;
  leftBehind: Finding[];
  warnings: Finding[];
}

/** Each is kept once. */
export class Findings {
  readonly #leftBehind = new Map<string, Finding>();
  readonly #warnings = new Map<string, Finding>();

  get leftBehind(): Finding[] {
    return [...this.#leftBehind.values()];
  }

  get warnings(): Finding[] {
    return [...this.#warnings.values()];
  }

  leave(subject: string, reason: string): void {
    this.#leftBehind.set(JSON.stringify([subject, reason]), { subject, reason });
  }

  warn(subject: string, reason: string): void {
    this.#warnings.set(JSON.stringify([subject, reason]), { subject, reason });
  }
}
