// Pieces of the scripts that scenarios give to the stand-in model.
import { eventually, type ScriptedReply, type SeenRequest, type Yard } from "@switchyard/testkit";

export const never = new Promise<never>(() => {});

export const call = (name: string, args: Record<string, unknown> = {}): ScriptedReply => ({ calls: [{ name, args }] });

export const spawn = (task: string, args: Record<string, unknown> = {}) => call("sessions_spawn", { task, ...args });

const withoutHeader = (text: string) => text.slice(text.indexOf("\n") + 1);

/** An input that got no answer is joined with the next into one message. */
const newestInput = ({ lastUserText }: SeenRequest) => lastUserText.split(/\n(?=⟦)/).at(-1)!;

/** The newest input, without the gateway's header line. */
export const said = (request: SeenRequest) => withoutHeader(newestInput(request));

export const answer = (request: SeenRequest) => `re: ${said(request)}`;

/** The task, if this request is a child's. */
export const taskOf = ({ messages: [first] }: SeenRequest) =>
  first?.text.startsWith("⟦Task from") ? withoutHeader(first.text) : undefined;

export const isWake = (request: SeenRequest) => newestInput(request).startsWith("⟦Background result");

/** Waits for the model to be asked something. */
export const asked = (yard: Yard, matches: (request: SeenRequest) => boolean = () => true) =>
  eventually("a request to the model", () => yard.model.requests.find(matches));

/** Makes the model call one tool for a Telegram user, and gives the tool's result. */
export async function useTool(yard: Yard, userId: number, name: string, args: Record<string, unknown> = {}) {
  let result: string | undefined;
  const before = yard.model.script;
  yard.model.script = (request) => {
    if (said(request) !== "use the tool") return before(request);
    result = request.lastToolResult;
    return result === undefined ? call(name, args) : "used";
  };
  yard.user(userId).says("use the tool");
  await eventually(`the result of ${name}`, () => result !== undefined);
  yard.model.script = before;
  return result!;
}
