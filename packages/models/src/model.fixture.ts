// What this package's tests share: a stand-in server, models that point at it, and a clock that only sleep advances.
import {
  type AssistantMessage,
  type Message,
  type ModelSpec,
  type ProviderSpec,
  textContent,
} from "@switchyard/protocol";
import { type ModelScript, type ModelServer, type ServedApi, startModelServer } from "@switchyard/testkit";
import type { CallOptions, ModelFailure, ModelReply, ModelRequest, ModelResult, Models, ToolSpec } from "./call.ts";
import { createModels } from "./models.ts";

export const APIS = ["openai-completions", "openai-responses", "anthropic-messages"] as const;
export const KEY = "sk-test-0123456789";

export const READ: ToolSpec = {
  name: "read",
  description: "Read a file.",
  parameters: { type: "object", properties: { path: { type: "string" } } },
};

export function user(text: string): Message {
  return { role: "user", content: textContent(text) };
}

export function assistant(text: string, ...callIds: string[]): AssistantMessage {
  return { role: "assistant", text, toolCalls: callIds.map((id) => ({ id, name: "read", args: { path: "a" } })) };
}

export function result(callId: string, text: string): Message {
  return { role: "tool", callId, name: "read", content: textContent(text), isError: false };
}

type ModelChanges = Partial<Omit<ModelSpec, "provider">> & { provider?: Partial<ProviderSpec> };

export function modelSpec(changes: ModelChanges): ModelSpec {
  const defaults = { id: "local", api: "demo", baseUrl: "", apiKey: KEY, headers: {} } as const;
  // Longer than a test may take, so that the timeout cannot pass for a cancel.
  const provider = { ...defaults, timeoutSeconds: 3600, ...changes.provider };
  const id = changes.id ?? "m";
  return { ref: `${provider.id}/${id}`, id, ...changes, provider };
}

type Ask = Partial<ModelRequest & CallOptions> & { model?: ModelSpec; fallbacks?: ModelSpec[] };

export interface Bench extends AsyncDisposable {
  server: ModelServer;
  models: Models;
  clock: { now: number; sleeps: number[] };
  model(changes?: ModelChanges): ModelSpec;
  call(ask?: Ask): Promise<ModelResult>;
  /** Throws unless a model answers. */
  reply(ask?: Ask): Promise<ModelReply>;
  /** The primary model's failure. Throws if a model answers. */
  failure(ask?: Ask): Promise<ModelFailure>;
}

export async function startBench(api: ServedApi, script?: ModelScript): Promise<Bench> {
  const server = await startModelServer(script);
  const clock: Bench["clock"] = { now: 1_000_000, sleeps: [] };
  const models = createModels({
    now: () => clock.now,
    async sleep(ms) {
      clock.sleeps.push(ms);
      clock.now += ms;
    },
  });

  function model(changes: ModelChanges = {}): ModelSpec {
    const baseUrl = server.baseUrl(changes.provider?.api ?? api);
    return modelSpec({ ...changes, provider: { api, baseUrl, ...changes.provider } });
  }

  function call(ask: Ask = {}): Promise<ModelResult> {
    const {
      model: primary = model(),
      fallbacks = [],
      signal = new AbortController().signal,
      onText,
      onFailure,
      ...request
    } = ask;
    const defaults = { system: "Be brief.", messages: [user("hi")], tools: [READ] };
    return models.call([primary, ...fallbacks], { ...defaults, ...request }, { signal, onText, onFailure });
  }

  return {
    server,
    models,
    clock,
    model,
    call,
    async reply(ask) {
      const outcome = await call(ask);
      if (outcome.kind === "failed") throw new Error(outcome.failures.map((failure) => failure.message).join("\n"));
      return outcome;
    },
    async failure(ask) {
      const outcome = await call(ask);
      const [failure] = outcome.kind === "failed" ? outcome.failures : [];
      if (!failure) throw new Error("A model answered");
      return failure;
    },
    [Symbol.asyncDispose]: () => server.close(),
  };
}
