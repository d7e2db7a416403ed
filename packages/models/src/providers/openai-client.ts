// OpenAI's SDK, as both of its APIs use it.
import { createHash } from "node:crypto";
import type { ContentPart, ProviderSpec, Usage } from "@switchyard/protocol";
import { type APIError, OpenAI } from "openai";
import type { Prompt } from "../adapter.ts";
import { headersOf, NO_KEY, SDK_OPTIONS } from "./transport.ts";

export class OpenAiClient extends OpenAI {
  constructor({ baseUrl, apiKey, headers }: ProviderSpec) {
    super({
      ...SDK_OPTIONS,
      baseURL: baseUrl,
      apiKey: apiKey || NO_KEY,
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
    });
    // Set afterwards, because the constructor mixes in OPENAI_CUSTOM_HEADERS.
    this._options.defaultHeaders = headersOf(apiKey, headers);
  }

  /** The SDK keeps only the body's `error` field, which vLLM, Gemini and Mistral do not always have. */
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, { error: body }, message, headers);
  }
}

export function isHostedAt(provider: ProviderSpec, domain: string): boolean {
  return `.${new URL(provider.baseUrl).hostname}`.endsWith(`.${domain}`);
}

export function dataUrl(image: Extract<ContentPart, { type: "image" }>): string {
  return `data:${image.mediaType};base64,${image.base64}`;
}

export function joinedText(content: ContentPart[]): string {
  return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
}

export function hasImage(content: ContentPart[]): boolean {
  return content.some((part) => part.type === "image");
}

/** OpenAI counts cached tokens as part of the prompt, and we count them apart. */
export function splitUsage(prompt: number, output: number, cacheRead: number, cacheWrite: number): Usage {
  return { input: Math.max(0, prompt - cacheRead - cacheWrite), output, cacheRead, cacheWrite };
}

/** Only OpenAI gets one, since strict servers refuse the field. It is hashed because it may name a person. */
export function promptCacheKey({ model, cacheKey }: Prompt): string | undefined {
  if (!cacheKey || !isHostedAt(model.provider, "api.openai.com")) return undefined;
  return createHash("sha256").update(cacheKey).digest("hex");
}
