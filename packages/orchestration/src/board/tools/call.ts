// What every call of a `kanban_*` tool begins with.
import { ToolError } from "@switchyard/agent";
import { type Services, standingOf as senderStanding, type ToolContext } from "@switchyard/runtime";
import type { Card } from "@switchyard/store";
import * as z from "zod";
import { forModel } from "../../refusals.ts";
import { type Desk, openDesk } from "../desk.ts";
import { cardOf } from "../holder.ts";
import { requireChangeable, type Viewer, visibleCard } from "../sight.ts";

/** Models write an id as a number or as text. */
export const taskId = z.coerce.number().int();

export interface Call {
  desk: Desk;
  viewer: Viewer;
  /** The card that the run works on. */
  own: Card | undefined;
  /** Without an id, its own. */
  cardAt: (id: number | undefined) => Promise<Card>;
  /** The same, if the person for whom the run works may change it. */
  cardToChange: (id: number | undefined) => Promise<Card>;
}

/** Commits the body with its result, which the model gets as JSON. */
export function onBoard(
  services: Services,
  { run, agent, commit }: ToolContext,
  body: (call: Call) => Promise<unknown>,
): ReturnType<ToolContext["commit"]> {
  return commit(async (tx) => {
    const desk = openDesk(services, tx, `agent:${agent.id}`);
    const own = await cardOf(tx, run);
    const viewer = { audience: (own ?? run).origin.audience, tenant: own?.tenant };
    const cardAt = async (id: number | undefined): Promise<Card> => {
      if (id !== undefined) return visibleCard(tx, viewer, id);
      if (own) return own;
      throw new ToolError("You are not working on a card, so give a task_id.");
    };
    const cardToChange = async (id: number | undefined): Promise<Card> => {
      const { origin } = own ?? run;
      const isOwner = (await senderStanding(tx, desk.config, origin))?.isOwner ?? false;
      return requireChangeable({ origin, isOwner }, await cardAt(id));
    };
    return JSON.stringify(await body({ desk, viewer, own, cardAt, cardToChange }));
  }).catch(forModel);
}

export function standingOf({ id, status }: Card): object {
  return { task_id: id, status };
}
