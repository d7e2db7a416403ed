// Words a problem for a person: the cause, what the provider said, and the remedy. No secret gets through.
import { clip, type ModelSpec, type ProviderSpec } from "@switchyard/protocol";
import type { FailureKind, ModelFailure } from "./call.ts";
import type { Problem, ProviderError } from "./provider-error.ts";

const MAX_DETAIL_CHARS = 300;
/** A shorter value is a placeholder such as `none`, and masking it would garble ordinary words. */
const MIN_SECRET_CHARS = 5;

const AUDIO_REMEDIES: Partial<Record<Problem, string>> = {
  overflow: "Send a shorter recording.",
  rejected: "Send the recording as Ogg, MP3, M4A, WAV, FLAC or WebM, and check that the model transcribes.",
};

function explain(problem: Problem, { provider }: ModelSpec): [kind: FailureKind, cause: string, remedy: string] {
  const settings = `models.providers.${provider.id}`;
  switch (problem) {
    case "overflow":
      return ["overflow", "cannot take a request this long", "Send less, or start a new conversation."];
    case "billing":
      return ["billing", "is out of credit or over its spending limit", "Check the billing of the provider's account."];
    case "rate":
      return ["rate", "is over its rate limit", "Try again shortly."];
    case "server":
      return ["transient", "had a server error", "Try again shortly."];
    case "unreachable":
      return ["transient", "could not be reached", `Check the network, the server and ${settings}.baseUrl.`];
    case "truncated":
      return ["transient", "broke off in the middle of its answer", "Try again."];
    case "runaway":
      return ["transient", "sent too large a reply", `Set the model's maxTokens under ${settings}.`];
    case "silent":
      return [
        "timeout",
        `timed out after ${provider.timeoutSeconds} s of silence`,
        `Try again, or raise ${settings}.timeoutSeconds.`,
      ];
    case "key":
      return ["auth", "did not accept the API key", `Check the key of the provider "${provider.id}".`];
    case "unavailable":
      return ["auth", "cannot be used", provider.unavailable ?? ""];
    case "missing":
      return ["missing", "was not found", `Check the model's id, and baseUrl and api under ${settings}.`];
    case "noTools":
      return ["missing", "is not set up for tool calls", "Switch them on in its server, or choose another model."];
    case "rejected":
      return ["rejected", "rejected the request", "Reword or leave out what it objects to, or choose another model."];
  }
}

function maskSecrets(text: string, provider: ProviderSpec): string {
  const headerValues = Object.values(provider.headers).map((value) => value.replace(/^(Bearer|Basic) /i, ""));
  return [provider.apiKey ?? "", ...headerValues]
    .filter((secret) => secret.length >= MIN_SECRET_CHARS)
    .reduce((masked, secret) => masked.replaceAll(secret, "***"), text)
    .replace(/\/\/[^/\s@]+@/g, "//***@");
}

function withDetail(model: ModelSpec, error: ProviderError, cause: string): string {
  const detail = clip(maskSecrets(error.message, model.provider).replace(/\s+/g, " ").trim(), MAX_DETAIL_CHARS);
  return detail ? `${cause} (${detail})` : cause;
}

function account(model: ModelSpec, error: ProviderError, cause: string, remedy: string): string {
  return `${model.ref} ${withDetail(model, error, cause)}. ${remedy}`;
}

/** The cause continues a sentence whose subject is the model. */
export function explainFailure(model: ModelSpec, error: ProviderError): { cause: string; remedy: string } {
  const [, cause, remedy] = explain(error.problem, model);
  return { cause: withDetail(model, error, cause), remedy };
}

export function describeFailure(model: ModelSpec, error: ProviderError): ModelFailure {
  const [kind, cause, remedy] = explain(error.problem, model);
  return { model, kind, message: account(model, error, cause, remedy) };
}

export function describeAudioFailure(model: ModelSpec, error: ProviderError): string {
  const [, cause, remedy] = explain(error.problem, model);
  return account(model, error, cause, AUDIO_REMEDIES[error.problem] ?? remedy);
}

export function describeEmbeddingFailure(model: ModelSpec, error: ProviderError): string {
  const [kind, cause, remedy] = explain(error.problem, model);
  const isAboutInput = kind === "overflow" || kind === "rejected";
  return account(model, error, cause, isAboutInput ? "Check that memorySearch.model is an embedding model." : remedy);
}
