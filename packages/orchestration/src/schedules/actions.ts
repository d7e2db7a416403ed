// What the tool and the chat command can both do, within what their audience may see.
import type { Audience, ScheduleDraft } from "@switchyard/protocol";
import { isSameAudience } from "@switchyard/runtime";
import type { Schedule } from "@switchyard/store";
import { visibleTo } from "../audiences.ts";
import { type Desk, scheduleNamed } from "./desk.ts";
import { runNow } from "./fire.ts";
import { editSchedule, type Maker, removeSchedule, requireChangeable } from "./manage.ts";
import { wordHistory, wordOccurrence, wordSchedule } from "./reports.ts";

export class Actions {
  readonly #desk: Desk;
  readonly #agentId: string;
  readonly #isVisible: (schedule: Schedule) => boolean;

  constructor(desk: Desk, agentId: string, audience: Audience) {
    this.#desk = desk;
    this.#agentId = agentId;
    this.#isVisible = (schedule) => schedule.agentId === agentId && visibleTo(audience)(schedule);
  }

  async list(): Promise<string> {
    const schedules = (await this.#desk.tx.schedules.list(this.#agentId)).filter(this.#isVisible);
    const lines = schedules
      .filter(({ state, failures }) => state !== "finished" || failures > 0)
      .map((schedule) => wordSchedule(this.#desk, schedule));
    return lines.join("\n") || "Nothing is scheduled.";
  }

  async show(id: number): Promise<string> {
    return wordHistory(this.#desk, await this.#find(id));
  }

  async run(id: number): Promise<string> {
    const schedule = await this.#find(id);
    return wordOccurrence(this.#desk, schedule, await runNow(this.#desk, schedule));
  }

  /** One member of a group must not put words into a schedule that has another's rights, so the editor takes it over. */
  async edit(id: number, changes: Partial<ScheduleDraft>, editor?: Maker): Promise<string> {
    const schedule = await this.#find(id);
    const maker =
      editor && (changes.prompt || changes.name || changes.target) ? takenOver(schedule, editor) : undefined;
    return wordSchedule(this.#desk, await editSchedule(this.#desk, schedule, changes, maker));
  }

  async remove(id: number): Promise<string> {
    const schedule = requireChangeable(await this.#find(id));
    await removeSchedule(this.#desk, schedule);
    return `Schedule ${id}, "${schedule.name}", was removed.`;
  }

  #find(id: number): Promise<Schedule> {
    return scheduleNamed(this.#desk.tx, id, this.#isVisible);
  }
}

/** Its chat stays. Changed by an owner from elsewhere, it keeps its maker and gains the editor's limits. */
function takenOver({ origin, toolRules = [] }: Schedule, editor: Maker): Maker {
  const isPeer = origin.audience.kind === "group" && isSameAudience(origin.audience, editor.origin.audience);
  if (isPeer) return { ...editor, origin: { ...origin, sender: editor.origin.sender } };
  return { author: editor.author, origin, toolRules: [...toolRules, ...(editor.toolRules ?? [])] };
}
