// What people ask for. Each errand has a name, such as `spawn12`, which stands in everything that comes of it.

export const ESSAY_PARTS = 3;
/** Of the agent `thrifty`, and of the task that `capped` delegates. */
export const STEP_BUDGET = 4;

interface Terms {
  /** What the person writes, if not the name alone. */
  words?: (name: string) => string;
  /** The word that ends the turn's own reply. Such replies come in the order of their messages. */
  inTurn?: "answered" | "started";
  /** Its command waits for a person's approval. */
  needsConsent?: boolean;
  /** It cannot succeed, and this is its proper end. */
  doom?: "failure" | "budget" | "stopped";
}

const TERMS = {
  chat: { inTurn: "answered" },
  /** Streams slowly enough to be shown as a draft. */
  slow: { inTurn: "answered" },
  /** Is too long for one message. */
  essay: { inTurn: "answered" },
  /** Runs a command, which is not safe to repeat. */
  act: { inTurn: "answered" },
  /** Runs a command that lasts until its gateway dies. */
  linger: { inTurn: "answered" },
  spawn: { inTurn: "started" },
  delegate: { inTurn: "answered" },
  schedule: { inTurn: "started" },
  /** These three need an approval: by button, by `/approve`, and one that is denied. */
  pressed: { needsConsent: true },
  typed: { needsConsent: true },
  denied: { needsConsent: true },
  card: { words: (name) => `/kanban create ${name}` },
  workflow: { words: (name) => `/workflow run relay ${name}`, needsConsent: true },
  round: { words: (name) => `/round ${name} lead: lead members: left, right` },
  /** Its model never works. */
  outage: { doom: "failure" },
  /** These two go on until a budget ends them: a run's, and a delegated task's. */
  spend: { doom: "budget" },
  capped: { doom: "budget" },
  /** These two go on until the `stop` that follows them: a turn, and a spawned child. */
  endless: { doom: "stopped" },
  runaway: { doom: "stopped" },
  stop: { words: () => "/stop" },
} satisfies Record<string, Terms>;

export type Kind = keyof typeof TERMS;

export const KINDS = Object.keys(TERMS) as Kind[];

const NAME = new RegExp(`(?:${KINDS.join("|")})\\d+`);

export const nameIn = (text: string): string | undefined => NAME.exec(text)?.[0];

export const kindOf = (name: string): Kind => name.replace(/\d+$/, "") as Kind;

export const termsOf = (kind: Kind): Terms => TERMS[kind];

export const wordsOf = (name: string): string => termsOf(kindOf(name)).words?.(name) ?? name;
