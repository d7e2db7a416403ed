// Speech to text: one request, to one model.
import type { FileContent, ModelSpec } from "@switchyard/protocol";
import { providerFault } from "./attempt.ts";
import { classify } from "./classify.ts";
import { describeAudioFailure } from "./failure.ts";
import { Watchdog } from "./watchdog.ts";

export async function transcribe(model: ModelSpec, audio: FileContent, signal: AbortSignal): Promise<string> {
  const { provider } = model;
  if (provider.api !== "openai-completions" && provider.api !== "openai-responses") {
    throw new Error(
      `${model.ref} cannot transcribe: the API ${provider.api} takes no audio. ` +
        "Choose a model of an OpenAI-compatible provider.",
    );
  }
  const fault = providerFault(provider);
  if (fault) throw new Error(describeAudioFailure(model, fault));

  const { requestTranscript } = await import("./providers/transcription.ts");
  signal.throwIfAborted();
  // It is shown no progress, so its limit on silence is a deadline for the whole request.
  const watchdog = new Watchdog(signal, provider.timeoutSeconds);
  const outcome = await requestTranscript(model, audio, watchdog.signal)
    .catch((error: unknown) => classify(watchdog.signal.aborted ? watchdog.signal.reason : error, provider.api))
    .finally(() => watchdog.release());
  signal.throwIfAborted();
  if (typeof outcome === "string") return outcome;
  // It gets no `cause`, which could quote the key.
  throw new Error(describeAudioFailure(model, outcome));
}
