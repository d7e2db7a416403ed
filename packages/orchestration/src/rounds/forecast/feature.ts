// The tool through which members work on a forecast.
import { defineTool, ToolError } from "@switchyard/agent";
import { type Feature, limitedTo, type RunTool, type ToolContext, type Who } from "@switchyard/runtime";
import type { Round, Run, Transaction } from "@switchyard/store";
import * as z from "zod";
import { seatOf } from "../../mailbox/feature.ts";
import { unabsorbedBy } from "../children.ts";
import { lockRound, type RoundDesk, roundIdIn, roundIdOf, roundNamed, spaceOf } from "../desk.ts";
import { owedBy } from "../guard/rules.ts";
import { participantNamed, withoutView } from "../guard/state.ts";
import { ACTIONS, decide, hypothesisNamed, MAX_POINTS, noSuchHypothesis, type Request } from "./decide.ts";
import { shownTo } from "./extension.ts";
import { awaitedIn, forecastState, recordMove } from "./log.ts";
import { after, type ForecastState } from "./state.ts";
import { detailLines } from "./wording.ts";

const input = z.object({
  action: z.enum([...ACTIONS, "show"]),
  id: z.string().optional().describe("The hypothesis, such as h1"),
  into: z.string().optional().describe("For merge"),
  text: z.string().optional().describe("The evidence, or the reason to merge, refute or revive"),
  items: z
    .array(
      z.object({
        id: z.string().optional(),
        text: z.string().optional(),
        weight: z.number().describe(`Yours, 0 to ${MAX_POINTS}`),
        evidence: z.string().optional(),
      }),
    )
    .optional()
    .describe("With text for propose and fork, with id for reweight"),
});
type Input = z.infer<typeof input>;

const isForecaster = ({ run }: Who): boolean => roundIdOf(run) !== undefined && run.terms.isForecaster === true;

export function forecastFeature(desk: RoundDesk): Feature {
  const tool = defineTool({
    name: "round_forecast",
    description: "Work on your round's hypotheses. Your first propose is your first view, and reveals the others'.",
    input,
    repeatable: true,
    run: (request, { run, commit }: ToolContext) => commit((tx) => answer(tx, desk, run, request)),
  });
  const rule = (who: Who): string | undefined =>
    isForecaster(who) ? undefined : "is only for a member of a forecast, and not for its children.";
  const tools: RunTool[] = [{ ...limitedTo(rule, tool), isNeededBy: isForecaster }];

  return {
    tools: () => tools,
    knownTools: () => [],

    async onEvent(tx, { event, payload }) {
      if (event !== "round.changed" || payload.event.kind !== "excused") return;
      const round = await roundNamed(tx, payload.roundId);
      if (!round.state.terms.forecast) return;
      const forecast = await forecastState(tx, round.id);
      const { name } = payload.event;
      const wasAwaited = participantNamed(round.state, name)?.role === "member" && !forecast.viewers.has(name);
      if (wasAwaited) await callIfAllAreIn(tx, desk, round, forecast, name);
    },
  };
}

async function answer(tx: Transaction, desk: RoundDesk, run: Run, { action, ...rest }: Input): Promise<string> {
  const seat = await seatOf(tx, run);
  if (!seat) throw new ToolError("The round did not start this turn, so it has no say there. End your turn.");
  const round = await lockRound(tx, roundIdIn(seat.space));
  const { name } = seat;
  const before = await forecastState(tx, round.id);
  const refuse = (reason: string): string => JSON.stringify({ status: "refused", reason });
  const accept = (hypotheses: string[]): string =>
    JSON.stringify({ status: "accepted", hypotheses, youOwe: owedBy(round.state, name) });

  if (action === "show") {
    if (!rest.id || !before.viewers.has(name)) return accept(shownTo(round, before, name));
    const hypothesis = hypothesisNamed(before, rest.id);
    return hypothesis ? accept(detailLines(before, hypothesis)) : refuse(noSuchHypothesis(before, rest.id));
  }

  const objection = await objectionTo(tx, round, run);
  if (objection) return refuse(objection);
  const decision = decide(before, name, redacted({ action, ...rest }, desk.services.redact));
  if ("refusal" in decision) return refuse(decision.refusal);
  const move = { by: name, changes: decision.changes };
  await recordMove(tx, round.id, move);
  const forecast = after(before, [move]);
  if (!before.viewers.has(name)) await callIfAllAreIn(tx, desk, round, forecast, name);
  return accept(shownTo(round, forecast, name));
}

async function objectionTo(tx: Transaction, { state }: Round, run: Run): Promise<string | undefined> {
  if (participantNamed(state, run.agentId)?.excusedFor !== undefined) return "You have been excused from this round.";
  if (state.phase !== "executing") return `Hypotheses change in the phase executing, and the phase is ${state.phase}.`;
  const isUnabsorbed = await unabsorbedBy(tx, run);
  return isUnabsorbed ? "You have not read the result of a child of yours. Wait for it first." : undefined;
}

/** No letter tells those who waited that everybody can now be asked. */
async function callIfAllAreIn(
  tx: Transaction,
  { mailbox }: RoundDesk,
  round: Round,
  forecast: ForecastState,
  last: string,
): Promise<void> {
  if (awaitedIn(round, forecast).length > 0) return;
  for (const name of withoutView(round.state)) if (name !== last) await mailbox.call(tx, spaceOf(round.id), name);
}

function redacted(request: Request, redact: (text: string) => string): Request {
  const masked = (text: string | undefined): string | undefined => text && redact(text);
  const items = request.items?.map((item) => ({ ...item, text: masked(item.text), evidence: masked(item.evidence) }));
  return { ...request, text: masked(request.text), items };
}
