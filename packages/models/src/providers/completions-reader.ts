// Assembles a chat completions stream, which every server cuts up in its own way.
import { isRecord, type Usage } from "@switchyard/protocol";
import type { Draft, DraftCall } from "../adapter.ts";
import type { AnswerText } from "../answer-text.ts";
import { refusal } from "../classify.ts";
import { parseJson } from "../json.ts";
import type { Extras } from "./completions-request.ts";
import { splitUsage } from "./openai-client.ts";
import type { ReplyReader } from "./transport.ts";

type Fields = Record<string, unknown>;

interface CallDelta extends Fields {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
}

interface Delta extends Fields {
  /** Mistral sends a list of parts, with its reasoning among them. */
  content?: string | { type: string; text?: string }[] | null;
  refusal?: string | null;
  tool_calls?: CallDelta[] | null;
}

interface WireUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
  /** DeepSeek's name for cached tokens. */
  prompt_cache_hit_tokens?: number;
  /** What OpenRouter charged, in dollars. */
  cost?: unknown;
}

/** Looser than the SDK's type, which describes OpenAI alone. */
export interface Chunk {
  choices?: { delta?: Delta | null; finish_reason?: string | null; error?: unknown }[] | null;
  usage?: WireUsage | null;
}

interface OpenCall extends DraftCall {
  index: number | undefined;
  extras: Fields;
}

const FAILED_FINISHES = ["error", "abort", "insufficient_system_resource"];
const STOPS: Record<string, Draft["stop"]> = { length: "length", model_length: "length", content_filter: "refusal" };

export class CompletionsReader implements ReplyReader<Chunk> {
  readonly #answer: AnswerText;
  readonly #calls: OpenCall[] = [];
  readonly #extras: Fields = {};
  #stop: Draft["stop"] | undefined;
  #hasRefused = false;
  #usage: Usage | undefined;

  constructor(answer: AnswerText) {
    this.#answer = answer;
  }

  read({ choices, usage }: Chunk): void {
    if (usage) this.#usage = readUsage(usage);
    const { delta, finish_reason: finish, error } = choices?.[0] ?? {};
    if (error || FAILED_FINISHES.includes(finish ?? "")) throw refusal(error ?? `the reply ended with "${finish}"`);
    if (delta) this.#readDelta(delta);
    if (finish) this.#stop ??= STOPS[finish] ?? "end";
  }

  draft(): Draft | undefined {
    if (!this.#stop) return undefined;
    const extras: Extras = { message: this.#extras, calls: this.#calls.map((call) => call.extras) };
    const hasExtras = [extras.message, ...extras.calls].some((fields) => Object.keys(fields).length > 0);
    const stop = this.#hasRefused ? "refusal" : this.#stop;
    return { calls: this.#calls, stop, usage: this.#usage, replay: hasExtras ? extras : undefined };
  }

  #readDelta({ role: _role, content, refusal: refused, tool_calls: calls, ...extras }: Delta): void {
    if (typeof content === "string") this.#answer.add(content);
    else for (const part of content ?? []) this.#answer.add(part.type === "text" ? (part.text ?? "") : "");
    if (refused) {
      this.#hasRefused = true;
      this.#answer.add(refused);
    }
    for (const call of calls ?? []) this.#readCall(call);
    mergeExtras(this.#extras, extras);
  }

  #readCall({ index, id, type: _type, function: fragment, ...extras }: CallDelta): void {
    const args = fragment?.arguments ?? "";
    const piece = {
      id: id ?? "",
      name: fragment?.name ?? "",
      json: typeof args === "string" ? args : JSON.stringify(args),
    };
    let call = this.#calls.findLast((open) => index == null || open.index === index);
    if (!call || startsAnother(piece, call)) {
      call = { index: index ?? undefined, id: "", name: "", json: "", extras: {} };
      this.#calls.push(call);
    }
    call.id ||= piece.id;
    call.name ||= piece.name;
    call.json += piece.json;
    mergeExtras(call.extras, extras);
  }
}

/** Ollama gives every call the index 0, and Gemini gives none. Their ids may be missing or equal as well. */
function startsAnother(piece: DraftCall, open: DraftCall): boolean {
  if (piece.id && open.id && piece.id !== open.id) return true;
  return piece.name !== "" && piece.json !== "" && isRecord(parseJson(open.json));
}

/** Reasoning and lists arrive in pieces. Any other field arrives whole, and may be repeated in every chunk. */
function mergeExtras(kept: Fields, arrived: Fields): void {
  for (const [name, value] of Object.entries(arrived)) {
    const before = kept[name];
    if (Array.isArray(value)) {
      const list: unknown[] = Array.isArray(before) ? before : [];
      for (const item of value) appendDetail(list, item);
      if (list.length > 0) kept[name] = list;
    } else if (typeof value === "string" && typeof before === "string" && /reason|think|thought/.test(name)) {
      kept[name] = before + value;
    } else if (value != null) {
      kept[name] = value;
    }
  }
}

/** OpenRouter streams one reasoning block as many details, and its signature holds only for the whole. */
function appendDetail(list: unknown[], item: unknown): void {
  const last = list.at(-1);
  const isSameBlock = isRecord(last) && isRecord(item) && last.type === item.type && last.index === item.index;
  if (!isSameBlock || item.type !== "reasoning.text" || last.signature) {
    list.push(item);
    return;
  }
  list[list.length - 1] = { ...last, ...item, text: [last.text, item.text].join("") };
}

function readUsage(usage: WireUsage): Usage {
  const details = usage.prompt_tokens_details;
  const cacheRead = details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0;
  const counts = splitUsage(
    usage.prompt_tokens ?? 0,
    usage.completion_tokens ?? 0,
    cacheRead,
    details?.cache_write_tokens ?? 0,
  );
  return typeof usage.cost === "number" ? { ...counts, usd: usage.cost } : counts;
}
