// Texts to vectors: one request, to one model.
import type { ModelSpec } from "@switchyard/protocol";
import { providerFault } from "./attempt.ts";
import { classify } from "./classify.ts";
import { describeEmbeddingFailure } from "./failure.ts";
import { Watchdog } from "./watchdog.ts";

export async function embed(model: ModelSpec, texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
  const { provider } = model;
  if (provider.api !== "openai-completions" && provider.api !== "openai-responses") {
    throw new Error(
      `${model.ref} cannot embed: the API ${provider.api} has no embeddings. ` +
        "Choose a model of an OpenAI-compatible provider.",
    );
  }
  const fault = providerFault(provider);
  if (fault) throw new Error(describeEmbeddingFailure(model, fault));

  const { requestEmbeddings } = await import("./providers/embeddings.ts");
  signal.throwIfAborted();
  const watchdog = new Watchdog(signal, provider.timeoutSeconds);
  const outcome = await requestEmbeddings(model, texts, watchdog.signal)
    .catch((error: unknown) => classify(watchdog.signal.aborted ? watchdog.signal.reason : error, provider.api))
    .finally(() => watchdog.release());
  signal.throwIfAborted();
  if (Array.isArray(outcome)) return outcome;
  // It gets no `cause`, which could quote the key.
  throw new Error(describeEmbeddingFailure(model, outcome));
}
