// The final delivery: the lead's words or, without them, what there is. The gateway adds every gap.
import type { RoundEnding, RoundEvent, RoundMessage } from "@switchyard/protocol";
import { labelOf } from "@switchyard/runtime";
import type { Round, Tables } from "@switchyard/store";
import { EXTENSIONS } from "./extensions.ts";
import { viewIds } from "./guard/state.ts";

export async function finalDelivery(tables: Tables, round: Round): Promise<string> {
  const { id, state } = round;
  const { ending } = state;
  const parts =
    ending?.outcome === "delivered"
      ? (await tables.rounds.lastSentBy(id, state.terms.lead, 1)).map(({ text }) => text)
      : [headline(round, ending), ...(await whatThereIs(tables, round))];
  for (const extension of EXTENSIONS) parts.push((await extension.deliveryLines?.(tables, round))?.join("\n") ?? "");

  const gaps = gapsOf(round, await tables.rounds.eventsOfKind(id, ["excused", "waived", "written_off"]));
  if (gaps.length > 0) parts.push(["**Gaps**", ...gaps.map((gap) => `- ${gap}`)].join("\n"));
  return parts.filter(Boolean).join("\n\n");
}

function headline({ id, state }: Round, ending: RoundEnding | undefined): string {
  const how = ending?.outcome === "aborted" ? "aborted" : "closed early";
  return `Round ${id}, "${labelOf(state.terms.topic)}", was ${how} by ${ending?.by}: ${ending?.reason}`;
}

async function whatThereIs(tables: Tables, { id, state }: Round): Promise<string[]> {
  const summary = await tables.rounds.messages(id, state.summaryId ? [state.summaryId] : []);
  const inRosterOrder = viewIds(state);
  const views = await tables.rounds.messages(id, inRosterOrder);
  views.sort((a, b) => inRosterOrder.indexOf(a.id) - inRosterOrder.indexOf(b.id));
  const under = (what: string, { from, text }: RoundMessage): string => `**${what} of ${from}**\n${text}`;
  return [...summary.map((each) => under("Summary", each)), ...views.map((each) => under("View", each))];
}

function gapsOf({ state }: Round, rulings: readonly RoundEvent[]): string[] {
  const gaps: string[] = [];
  const unconfirmed = new Map<string, string[]>();
  for (const event of rulings) {
    if (event.kind === "excused") gaps.push(`${event.name} was excused by ${event.by}: ${event.reason}`);
    if (event.kind === "waived") {
      const { id, from, to } = event.question;
      gaps.push(`Question ${id} from ${from} to ${to} was waived by ${event.by}: ${event.reason}`);
    }
    if (event.kind === "written_off") {
      unconfirmed.set(event.recipient, [...(unconfirmed.get(event.recipient) ?? []), event.messageId]);
    }
  }
  const viewless = state.participants.filter(({ role, viewId }) => role === "member" && !viewId);
  return [
    ...gaps,
    ...state.openQuestions.map(({ id, from, to }) => `Question ${id} from ${from} to ${to} was never answered.`),
    ...(viewless.length > 0 ? [`No view came from ${viewless.map(({ name }) => name).join(", ")}.`] : []),
    ...(state.summaryId ? [] : ["There is no summary."]),
    ...[...unconfirmed].map(([name, ids]) => `No receipt shows that ${name} read ${ids.join(", ")}.`),
  ];
}
