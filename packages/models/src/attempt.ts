// One request to one model, with everything that does not depend on the provider's API.
import type { AssistantMessage, ModelApi, ModelSpec, ProviderSpec } from "@switchyard/protocol";
import type { Adapter, Prompt } from "./adapter.ts";
import { AnswerText } from "./answer-text.ts";
import type { CallOptions, ModelReply, ModelRequest } from "./call.ts";
import { describeModel, hasKnownOutputLimit } from "./catalogue.ts";
import { classify } from "./classify.ts";
import { prepareHistory } from "./history.ts";
import { ProviderError } from "./provider-error.ts";
import { finishCalls } from "./tool-calls.ts";
import { settleUsage } from "./usage.ts";
import { Watchdog } from "./watchdog.ts";

const PROVIDERS: Record<ModelApi, () => Promise<{ connect(provider: ProviderSpec): Adapter }>> = {
  "openai-completions": () => import("./providers/completions.ts"),
  "openai-responses": () => import("./providers/responses.ts"),
  "anthropic-messages": () => import("./providers/anthropic.ts"),
  demo: () => import("./providers/demo.ts"),
};

/** Adapters, with their SDK clients, by the settings of their provider. */
export type Adapters = Map<string, Adapter>;

async function adapterFor(provider: ProviderSpec, adapters: Adapters): Promise<Adapter> {
  const key = JSON.stringify(provider);
  const adapter = adapters.get(key) ?? (await PROVIDERS[provider.api]()).connect(provider);
  adapters.set(key, adapter);
  return adapter;
}

function promptFor(model: ModelSpec, request: ModelRequest): Prompt {
  const facts = describeModel(model);
  const hasLimit = request.maxTokens !== undefined || hasKnownOutputLimit(model);
  return {
    ...request,
    model,
    facts,
    messages: prepareHistory(request.messages, model, facts.acceptsImages),
    maxTokens: hasLimit ? Math.min(request.maxTokens ?? Infinity, facts.maxTokens) : undefined,
  };
}

/** Why no request can be made, if that is so. */
export function providerFault(provider: ProviderSpec): ProviderError | undefined {
  if (provider.unavailable) return new ProviderError("unavailable");
  if (/[^ -~]/.test(provider.apiKey ?? "")) {
    return new ProviderError("key", "it holds a line break or another character that no key has");
  }
  return undefined;
}

/** Rejects only with the reason of the caller's signal. */
export async function attempt(
  model: ModelSpec,
  request: ModelRequest,
  { signal, onText, onProgress }: CallOptions,
  adapters: Adapters,
): Promise<ModelReply | ProviderError> {
  const { provider } = model;
  const fault = providerFault(provider);
  if (fault) return fault;

  let watchdog: Watchdog | undefined;
  try {
    const adapter = await adapterFor(provider, adapters);
    const prompt = promptFor(model, request);
    const answer = new AnswerText(onText);
    signal.throwIfAborted();
    watchdog = new Watchdog(signal, provider.timeoutSeconds, onProgress);
    const draft = await adapter(prompt, answer, watchdog);
    signal.throwIfAborted();

    const text = answer.finish();
    const message: AssistantMessage = { role: "assistant", text, toolCalls: finishCalls(draft, request) };
    if (draft.replay)
      message.replay = { provider: provider.id, api: provider.api, model: model.id, data: draft.replay };
    return { kind: "reply", model, message, stop: draft.stop, usage: settleUsage(prompt, text, draft) };
  } catch (error) {
    signal.throwIfAborted();
    // The SDKs replace the reason of an abort with an error of their own, or with none.
    return classify(watchdog?.signal.aborted ? watchdog.signal.reason : error, provider.api);
  } finally {
    watchdog?.release();
  }
}
