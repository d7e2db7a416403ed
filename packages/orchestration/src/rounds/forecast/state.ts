// Moves alone make a forecast's state. No change removes a hypothesis, a piece of evidence or a ruling.
import type { ForecastChange, ForecastMove, Hypothesis } from "@switchyard/protocol";

/** One voice's points, by hypothesis. */
export type Ballot = Readonly<Record<string, number>>;

export interface ForecastState {
  roundId: number;
  /** By id, oldest first. */
  hypotheses: ReadonlyMap<string, Hypothesis>;
  ballots: ReadonlyMap<string, Ballot>;
  /** The members that have given their first view. */
  viewers: ReadonlySet<string>;
  moveCounts: ReadonlyMap<string, number>;
}

interface Draft extends ForecastState {
  hypotheses: Map<string, Hypothesis>;
  ballots: Map<string, Ballot>;
  viewers: Set<string>;
  moveCounts: Map<string, number>;
}

export function emptyForecast(roundId: number): ForecastState {
  return { roundId, hypotheses: new Map(), ballots: new Map(), viewers: new Set(), moveCounts: new Map() };
}

/** Pure: it works on one copy, however many moves there are. */
export function after(state: ForecastState, moves: readonly ForecastMove[]): ForecastState {
  const draft: Draft = {
    roundId: state.roundId,
    hypotheses: new Map(state.hypotheses),
    ballots: new Map(state.ballots),
    viewers: new Set(state.viewers),
    moveCounts: new Map(state.moveCounts),
  };
  for (const { by, changes } of moves) {
    draft.moveCounts.set(by, (draft.moveCounts.get(by) ?? 0) + 1);
    for (const change of changes) make(draft, by, change);
  }
  return draft;
}

/** The hypothesis itself, and then each that it was merged into. Only open ones merge, so there is no circle. */
export function mergeChain(state: ForecastState, id: string): string[] {
  const into = state.hypotheses.get(id)?.mergedInto;
  return into === undefined ? [id] : [id, ...mergeChain(state, into)];
}

export function openIds(state: ForecastState): string[] {
  return [...state.hypotheses.values()].flatMap(({ id, status }) => (status === "open" ? id : []));
}

function make(draft: Draft, by: string, change: ForecastChange): void {
  const noted = { by, roundId: draft.roundId };
  switch (change.kind) {
    case "carried":
      for (const hypothesis of change.hypotheses) draft.hypotheses.set(hypothesis.id, hypothesis);
      draft.ballots.set(by, change.weights);
      break;
    case "first_view":
      draft.viewers.add(by);
      break;
    case "proposed": {
      const { id, text, parents } = change;
      draft.hypotheses.set(id, { id, text, ...noted, status: "open", parents, evidence: [], rulings: [] });
      break;
    }
    case "evidence":
      revise(draft, change.id, ({ evidence }) => ({ evidence: [...evidence, { ...noted, text: change.text }] }));
      break;
    case "weighted": {
      // Points for a hypothesis also replace those for whatever was merged into it, or both would count.
      const isReplaced = (id: string): boolean => mergeChain(draft, id).some((each) => each in change.weights);
      const kept = Object.entries(draft.ballots.get(by) ?? {}).filter(([id]) => !isReplaced(id));
      draft.ballots.set(by, { ...Object.fromEntries(kept), ...change.weights });
      break;
    }
    default:
      revise(draft, change.id, ({ rulings }) => ({
        status: change.kind === "revived" ? "open" : change.kind,
        mergedInto: change.kind === "merged" ? change.into : undefined,
        rulings: [...rulings, { kind: change.kind, ...noted, reason: change.reason }],
      }));
  }
}

function revise({ hypotheses }: Draft, id: string, revision: (hypothesis: Hypothesis) => Partial<Hypothesis>): void {
  const hypothesis = hypotheses.get(id);
  if (!hypothesis) throw new Error(`A forecast's log changes ${id} before it is proposed.`);
  hypotheses.set(id, { ...hypothesis, ...revision(hypothesis) });
}
