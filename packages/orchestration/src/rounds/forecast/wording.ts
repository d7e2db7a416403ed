// The set in words, for a turn and for the final delivery. Every list has a bound.
import { clip, type Hypothesis, percent, type WeighedHypothesis } from "@switchyard/protocol";
import { FIRST_VIEW_NEEDED } from "./decide.ts";
import type { ForecastState } from "./state.ts";
import { pointsOf, weighed } from "./weights.ts";

const MAX_IN_GROUP = 10;
const MAX_NOTE_CHARS = 200;
const NOTES_IN_DELIVERY = 2;
const NOTES_IN_DETAIL = 10;

/** What a member that has given no first view is told in place of the set. */
export const BLIND_LINES = [
  `This round is a forecast. ${FIRST_VIEW_NEEDED}`,
  "Until then you see nobody else's, and question and final_view are refused.",
];

/** What a participant may see of the set. */
export function setLines(state: ForecastState, name: string): string[] {
  const points = pointsOf(state, state.ballots.get(name));
  const entry = (hypothesis: WeighedHypothesis): string[] => {
    const own = points[hypothesis.id];
    const head = `${headline(hypothesis)}${own === undefined ? "" : ` (your weight: ${own})`}`;
    return [head, ...notes(hypothesis, 1)];
  };
  const rest = (ids: string[]): string =>
    `- ${ids.length} more, which the action "show" gives by id: ${clip(ids.join(", "), MAX_NOTE_CHARS)}`;
  return groupsOf(state).flatMap(([title, group]) => [`${title}:`, ...bounded(group, entry, rest)]);
}

/** One hypothesis, with its latest evidence and rulings in full. */
export function detailLines(state: ForecastState, { id, evidence, rulings }: Hypothesis): string[] {
  return [
    ...weighed(state).flatMap((each) => (each.id === id ? headline(each) : [])),
    ...evidence.slice(-NOTES_IN_DETAIL).map(({ by, text }) => `Evidence from ${by}: ${text}`),
    ...rulings.slice(-NOTES_IN_DETAIL).map(({ kind, by, reason }) => `It was ${kind} by ${by}: ${reason}`),
  ];
}

export function deliveryLines(state: ForecastState): string[] {
  const groups = groupsOf(state);
  if (groups.length === 0) return ["**Forecast**", "No hypothesis was proposed."];
  const entry = (hypothesis: WeighedHypothesis): string[] => [
    headline(hypothesis),
    ...notes(hypothesis, NOTES_IN_DELIVERY),
  ];
  const rest = (ids: string[]): string => `- ${ids.length} more: \`switchyard round hypotheses ${state.roundId}\``;
  const parts = groups.map(([title, group]) => [`**${title}**`, ...bounded(group, entry, rest)]);
  if (!groups.some(([, group]) => group.some(({ isLeading }) => isLeading))) {
    parts.unshift(["**Leading path**", "None: no hypothesis is left open."]);
  }
  return parts.flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

/** Each has a bound of its own, so that many open paths cannot crowd out the refuted ones. */
function groupsOf(state: ForecastState): [string, WeighedHypothesis[]][] {
  const all = weighed(state);
  const leading = all.filter(({ isLeading }) => isLeading);
  const groups: [string, WeighedHypothesis[]][] = [
    [leading.length > 1 ? "Leading paths, tied" : "Leading path", leading],
    ["Minority paths", all.filter(({ status, isLeading }) => status === "open" && !isLeading)],
    ["Refuted paths", all.filter(({ status }) => status === "refuted")],
    ["Merged paths", all.filter(({ status }) => status === "merged")],
  ];
  return groups.filter(([, group]) => group.length > 0);
}

function bounded(
  group: readonly WeighedHypothesis[],
  entry: (hypothesis: WeighedHypothesis) => string[],
  rest: (ids: string[]) => string,
): string[] {
  const hidden = group.slice(MAX_IN_GROUP).map(({ id }) => id);
  return [...group.slice(0, MAX_IN_GROUP).flatMap(entry), ...(hidden.length > 0 ? [rest(hidden)] : [])];
}

function headline({ id, text, status, weight, parents, mergedInto }: WeighedHypothesis): string {
  const facts = [
    id,
    status === "open" && percent(weight),
    parents.length > 0 && `forked from ${parents.join(", ")}`,
    mergedInto && `now part of ${mergedInto}`,
  ];
  return `- ${facts.filter(Boolean).join(", ")}: ${text}`;
}

function notes({ evidence, rulings }: Hypothesis, most: number): string[] {
  return [
    ...evidence.slice(-most).map(({ by, text }) => `  - evidence from ${by}: ${clip(text, MAX_NOTE_CHARS)}`),
    ...rulings.slice(-1).map(({ kind, by, reason }) => `  - ${kind} by ${by}: ${clip(reason, MAX_NOTE_CHARS)}`),
  ];
}
