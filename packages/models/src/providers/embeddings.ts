// OpenAI's embeddings, which other servers imitate.
import { isRecord, type ModelSpec } from "@switchyard/protocol";
import { refusal } from "../classify.ts";
import { parseJson } from "../json.ts";
import { ProviderError } from "../provider-error.ts";
import { OpenAiClient } from "./openai-client.ts";

export async function requestEmbeddings(
  model: ModelSpec,
  texts: readonly string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const client = new OpenAiClient(model.provider);
  // Left to itself the SDK asks for base64, which not every server has.
  const request = {
    model: model.id,
    input: texts.map((text) => text.toWellFormed()),
    encoding_format: "float" as const,
  };
  const response = await client.embeddings.create(request, { signal }).asResponse();
  const body = parseJson(await response.text());
  if (isRecord(body) && body.error) throw refusal(body);

  const items = isRecord(body) && Array.isArray(body.data) ? body.data.filter(isRecord) : [];
  const byIndex = new Map(items.map((item, place) => [item.index ?? place, item.embedding]));
  const vectors = texts.map((_text, index) => byIndex.get(index));
  if (vectors.every(isVector) && new Set(vectors.map((vector) => vector.length)).size === 1) {
    return vectors.map((vector) => Float32Array.from(vector));
  }
  throw new ProviderError("missing", "the server answered with something other than one vector for each text");
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
}
