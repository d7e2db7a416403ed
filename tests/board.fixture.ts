// Cards, and a model that works on each by its title.
import { eventually, type ModelScript, type ScriptedReply, type SeenRequest, type Yard } from "@switchyard/testkit";
import { call, taskOf } from "./scripts.ts";

type Reply = ScriptedReply | string;
export type CardStep = Reply | ((request: SeenRequest) => Reply | Promise<Reply>);

export const done = (summary: string, more: object = {}) => call("kanban_complete", { summary, ...more });
export const block = (reason: string, kind?: string) => call("kanban_block", { reason, kind });

export const titleOf = ({ messages }: SeenRequest) => /^⟦Card .*\n# (.*)/.exec(messages[0]?.text ?? "")?.[1];

/** Each attempt takes the steps under its card's title, then completes with all its tool results. */
export const workersDo =
  (steps: Record<string, CardStep[]>): ModelScript =>
  (request) => {
    const title = titleOf(request);
    if (!title) return taskOf(request) ? `child had: ${request.tools.join()}` : "heard";
    const taken = request.messages.filter(({ role }) => role === "assistant").length;
    const step = steps[title]?.[taken] ?? done(request.toolResults.join("\n") || `did ${title}`);
    return typeof step === "function" ? step(request) : step;
  };

export const requestsFor = (yard: Yard, title: string) => yard.model.requests.filter((each) => titleOf(each) === title);

export const addCard = async (yard: Yard, title: string, more: object = {}) =>
  (await yard.call("board.create", { title, assignee: "main", ...more })).id;

export const cardIs = (yard: Yard, id: number, status: string) =>
  eventually(
    `card ${id} to be ${status}`,
    async () => {
      const card = await yard.call("board.get", { id });
      return card.status === status && card;
    },
    30_000,
  );
