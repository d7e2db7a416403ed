// A forecast as the terminal shows it: every hypothesis, with all of its evidence and rulings.
import { type Forecast, percent, plural, type WeighedHypothesis } from "@switchyard/protocol";
import { oneLine } from "../output.ts";

export function hypothesesReport({ roundId, carriedFrom, awaited, hypotheses }: Forecast): string {
  const head = [
    `Round ${roundId} has ${plural(hypotheses.length, "hypothesis", "hypotheses")}.`,
    carriedFrom !== undefined && `It began with those of round ${carriedFrom}.`,
    awaited.length > 0 && `No first view from ${plural(awaited.length, "member")}: ${awaited.join(", ")}.`,
  ];
  const entries = hypotheses.map((hypothesis) => linesOf(hypothesis, roundId).join("\n  "));
  return [head.filter(Boolean).join(" "), ...entries].join("\n\n");
}

function linesOf(hypothesis: WeighedHypothesis, current: number): string[] {
  const { id, text, parents, memberWeights, evidence, rulings } = hypothesis;
  const who = ({ by, roundId }: { by: string; roundId: number }): string =>
    roundId === current ? by : `${by} in round ${roundId}`;
  const shares = Object.entries(memberWeights).map(([name, share]) => `${name} ${percent(share)}`);
  return [
    `${id} (${standingOf(hypothesis)}) ${text}`,
    `${parents.length > 0 ? `forked from ${parents.join(", ")}` : "proposed"} by ${who(hypothesis)}`,
    ...(shares.length > 0 ? [`weights: ${shares.join(", ")}`] : []),
    ...evidence.map((each) => `evidence from ${who(each)}: ${each.text}`),
    ...rulings.map((each) => `${each.kind} by ${who(each)}: ${each.reason}`),
  ].map(oneLine);
}

function standingOf({ status, weight, isLeading, mergedInto }: WeighedHypothesis): string {
  if (status === "open") return `${isLeading ? "leading" : "minority"}, ${percent(weight)}`;
  return mergedInto ? `merged into ${mergedInto}` : status;
}
