// Colour is added last, to text that has been made plain, so no report handles escape sequences and none can leak one.
import type { Env } from "@switchyard/config";

const STYLES = { bold: 1, red: 31, green: 32, yellow: 33, cyan: 36 };
type Style = keyof typeof STYLES;

const STATES: [Style, RegExp][] = [
  ["green", /^(succeeded|done|completed|closed|delivered|approved|ok)\b/],
  ["red", /^(failed|blocked|denied|error)\b/],
  ["yellow", /^(waiting|paused|pending|cancelled|expired|skipped|warning)\b/],
  ["cyan", /^(running|active)\b/],
];

/** Two or more columns, all in capitals. */
const HEADING = /^ *[A-Z]+( [A-Z]+)*( {2,}[A-Z]+( [A-Z]+)*)+$/;
const STATE_COLUMN = /\b(STATUS|STATE|PHASE|OUTCOME)\b/;
const SEVERITY = /(?<=:\d{1,9}: )(error|warning)(?=: )/;

export function hasColour(stream: { isTTY?: boolean }, env: Env = process.env): boolean {
  return stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
}

export function paint(style: Style, text: string): string {
  return `\x1b[${STYLES[style]}m${text}\x1b[0m`;
}

/** Marks the headings of tables, the states under them, and the severity of diagnostics. */
export function colour(text: string): string {
  let stateAt = -1;
  const colourLine = (line: string): string => {
    if (HEADING.test(line)) {
      stateAt = line.search(STATE_COLUMN);
      return paint("bold", line);
    }
    if (line === "") stateAt = -1;
    if (stateAt >= 0) return line.slice(0, stateAt) + colourState(line.slice(stateAt));
    return line.replace(SEVERITY, colourState);
  };
  return text.split("\n").map(colourLine).join("\n");
}

function colourState(text: string): string {
  const [style, pattern] = STATES.find(([, each]) => each.test(text)) ?? [];
  return style && pattern ? text.replace(pattern, (word) => paint(style, word)) : text;
}
