// OpenAI's embeddings.
import { demand } from "./dialect.ts";
import type { SeenEmbedding } from "./script.ts";

/** Throws where the real API answers 400. */
export function readEmbedding(body: Buffer): SeenEmbedding {
  const { model, input } = JSON.parse(body.toString()) as Record<string, unknown>;
  demand(typeof model === "string" && model, "model: field required");
  const texts: unknown[] = Array.isArray(input) ? input : [input];
  demand(texts.length > 0 && texts.every(isText), "input: must be texts, none of them empty");
  return { model, texts };
}

export function embeddingsBody({ model }: SeenEmbedding, vectors: number[][]): string {
  const data = vectors.map((embedding, index) => ({ object: "embedding", index, embedding }));
  return JSON.stringify({ object: "list", model, data });
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "" && value.isWellFormed();
}
