// A turn as its model sees it.
import type { SeenRequest } from "@switchyard/testkit";

export interface Shown {
  /** Otherwise it is an open question that is shown as a reminder. */
  isNew: boolean;
  type: string;
  id: string;
  needsAnswer: boolean;
  text: string;
}

export interface Sent {
  type: string;
  text: string;
  /** Absent when it was not accepted. */
  id?: string;
  youOwe?: string[];
}

/** Its name stands in its question and in the answer to that. */
export interface Chain {
  name: string;
  asker: string;
  addressee: string;
}

export function chainName(asker: string, number: number, addressee: string): string {
  return `chain/${asker}/${number}/${addressee}`;
}

export function chainIn(text: string): Chain | undefined {
  const [name, asker, addressee] = /chain\/(\w+)\/\d+\/(\w+)/.exec(text) ?? [];
  return name && asker && addressee ? { name, asker, addressee } : undefined;
}

export function shownIn(input: string): Shown[] {
  return [...input.matchAll(/^⟦(New|Still open): (\w+) (m\d+) from ([^⟧]*)⟧\n(.*)/gm)].map(
    ([, how, type, id, rest, text]) => ({
      isNew: how === "New",
      type: type!,
      id: id!,
      needsAnswer: type === "question" && !rest!.includes("needs no answer"),
      text: text!,
    }),
  );
}

/** The turn's calls of `round_send` so far, each with what the model was told of it. */
export function sentIn({ messages }: SeenRequest): Sent[] {
  const calls = messages.flatMap(({ toolCalls }) => toolCalls).filter(({ name }) => name === "round_send");
  return calls.map(({ id, args }) => {
    const result = messages.find(({ callId }) => callId === id)?.text ?? "";
    return { ...(args as Sent), ...(result.startsWith("{") ? JSON.parse(result) : {}) };
  });
}
