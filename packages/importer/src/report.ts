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

export class Findings {
  readonly leftBehind: Finding[] = [];
  readonly warnings: Finding[] = [];

  leave(subject: string, reason: string): void {
    addOnce(this.leftBehind, { subject, reason });
  }

  warn(subject: string, reason: string): void {
    addOnce(this.warnings, { subject, reason });
  }
}

function addOnce(list: Finding[], found: Finding): void {
  if (!list.some(({ subject, reason }) => subject === found.subject && reason === found.reason)) list.push(found);
}
