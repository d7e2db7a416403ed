// Makes a provider's tool calls safe to store, to run and to send to any other provider.
import { createHash, randomUUID } from "node:crypto";
import { isRecord, MAX_NESTING, nestsTooDeep, type ToolCall } from "@switchyard/protocol";
import type { Draft, DraftCall } from "./adapter.ts";
import type { ModelRequest } from "./call.ts";
import { parseJson } from "./json.ts";

const PORTABLE_ID = /^[\w-]{1,40}$/;
/** A shorter id may be a counter, and could repeat one from a part of the conversation that we were not shown. */
const MIN_RANDOM_ID_CHARS = 16;
const MAX_CALLS = 200;

const DEFECTS = {
  length:
    "This call was not run: your reply reached the output limit, so its arguments may be cut off. " +
    "Call again with less at a time, for example by writing a long file in parts.",
  refusal: "This call was not run: the provider's content filter stopped your reply.",
  invalid: "This call was not run: its arguments were not a valid JSON object. Call again with valid JSON.",
  deep: `This call was not run: its arguments nest more than ${MAX_NESTING} levels deep. Call again with flatter ones.`,
  surplus:
    `Neither this call nor any after it was run: one reply may make ${MAX_CALLS} calls. ` +
    "Make the rest in your next reply.",
};

/** Nine letters and digits, the one form that the strictest servers take. */
function shortId(seed: string): string {
  return createHash("sha256").update(seed).digest("base64").replace(/\W/g, "").slice(0, 9);
}

export function portableId(id: string): string {
  return PORTABLE_ID.test(id) ? id : shortId(id);
}

/** A model can invent any name, and a provider would then refuse the history for good. */
export function portableName(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

function readArguments({ json }: DraftCall, index: number, stop: Draft["stop"]): Pick<ToolCall, "args" | "defect"> {
  if (index >= MAX_CALLS) return { args: {}, defect: DEFECTS.surplus };
  if (stop !== "end") return { args: {}, defect: DEFECTS[stop] };
  const args = json.trim() ? parseJson(json) : {};
  if (nestsTooDeep(args)) return { args: {}, defect: DEFECTS.deep };
  return isRecord(args) ? { args } : { args: {}, defect: DEFECTS.invalid };
}

/** Approvals and child runs are found by a call's id, so the provider's is kept only if it is known to be new. */
export function finishCalls({ calls, stop }: Draft, { messages, isAbridged }: ModelRequest): ToolCall[] {
  if (calls.length === 0) return [];
  const earlier = messages.flatMap((message) => (message.role === "assistant" ? message.toolCalls : []));
  const taken = new Set(earlier.map((call) => call.id));
  // One of the surplus is kept, to tell the model of them all.
  return calls.slice(0, MAX_CALLS + 1).map((call, index) => {
    const isNew = !isAbridged && call.id.length >= MIN_RANDOM_ID_CHARS && !taken.has(call.id);
    const id = isNew && PORTABLE_ID.test(call.id) ? call.id : shortId(randomUUID());
    taken.add(id);
    return { id, name: call.name, ...readArguments(call, index, stop) };
  });
}
