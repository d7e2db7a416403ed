// The notifier reads registered facts, reminds and reports. Pure, and it judges nothing.
import type { Config } from "@switchyard/config";
import type { RoundEvent, RoundState } from "@switchyard/protocol";
import type { Silence } from "@switchyard/store";
import { owedBy } from "./guard/rules.ts";
import { present } from "./guard/state.ts";

/** How often the lead hears of a silent participant. */
const REPORTS = 2;

export interface Look {
  passedMs: number;
  /** Those who are in a turn, or wait for a letter. Their clocks stand still. */
  occupied: ReadonlySet<string>;
}

export interface Notices {
  silences: Silence[];
  events: RoundEvent[];
  /** Those about whom it has nothing left to say. */
  exhausted: string[];
}

export function notify(state: RoundState, before: readonly Silence[], look: Look, settings: Config["rounds"]): Notices {
  const { maxReminders, remindSeconds } = settings;
  const { lead } = state.terms;
  const result: Notices = { silences: [], events: [], exhausted: [] };
  for (const { name, sent } of present(state)) {
    const owed = owedBy(state, name).join(", ");
    if (!owed) continue;
    const known = before.find((silence) => silence.name === name && silence.sent === sent);
    const notices = known?.notices ?? 0;
    // Once the lead has been told, the time is the lead's to decide in.
    const isStill = !known || look.occupied.has(name) || (notices > maxReminders && look.occupied.has(lead));
    const quietMs = (known?.quietMs ?? 0) + (isStill ? 0 : look.passedMs);
    if (quietMs < remindSeconds * 1000) {
      result.silences.push({ name, sent, quietMs, notices });
      continue;
    }
    result.silences.push({ name, sent, quietMs: 0, notices: notices + 1 });
    if (notices < maxReminders) {
      result.events.push({ kind: "noticed", notice: "reminder", to: name, text: `${name} owes ${owed}.` });
    } else if (name !== lead && notices < maxReminders + REPORTS) {
      result.events.push({ kind: "noticed", notice: "silent", to: lead, text: `${name} is silent, and owes ${owed}.` });
    } else {
      result.exhausted.push(name);
    }
  }
  return result;
}

/** Those of whom the lead has been told, and who have sent nothing since. */
export function silentOnes(
  state: RoundState,
  silences: readonly Silence[],
  { maxReminders }: Config["rounds"],
): string[] {
  return present(state).flatMap(({ name, sent }) =>
    silences.some((each) => each.name === name && each.sent === sent && each.notices > maxReminders) ? name : [],
  );
}
