// Ranks passages by meaning, with vectors that are made once for each text and model.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ModelSpec } from "@switchyard/protocol";
import type { Services } from "../../services.ts";
import { batchesOf } from "./file-sync.ts";

const TEXTS_PER_REQUEST = 32;
const TEXTS_PER_SEARCH = 256;
const DEADLINE_MS = 15_000;
const VECTORS_PER_PAGE = 200;
/** Below this, texts have nothing to do with each other. */
const MIN_SIMILARITY = 0.3;
const MAX_SIMILAR = 200;

export type MeaningServices = Pick<Services, "store" | "redact"> & { models: Pick<Services["models"], "embed"> };

export interface Similarities {
  /** By the passage's id, up to 1. */
  scores: Map<number, number>;
  /** False while some passages have no vector yet. */
  isComplete: boolean;
}

/** Rejects with the cause when the endpoint fails. The vectors that it had made by then are kept. */
export async function scoreByMeaning(
  services: MeaningServices,
  scope: string,
  model: ModelSpec,
  query: string,
  signal: AbortSignal,
): Promise<Similarities> {
  const { store, models, redact } = services;
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  const embed = async (texts: string[]): Promise<Float32Array[]> => {
    try {
      return await models.embed(model, texts.map(redact), AbortSignal.any([signal, deadline]));
    } catch (error) {
      if (!deadline.aborted) throw error;
      throw new Error(`${model.ref} took more than ${DEADLINE_MS / 1000} s. Check its server.`, { cause: error });
    }
  };

  const [wanted = new Float32Array()] = await embed([query]);
  // A server can put another model behind the same name, which shows at least when the length differs.
  const modelKey = `${model.ref} ${wanted.length}`;
  const index = store.read.memoryIndexOf(scope);
  const lacking = await index.withoutVector(modelKey, TEXTS_PER_SEARCH + 1);
  const texts = new Map(lacking.slice(0, TEXTS_PER_SEARCH).map(({ digest, text }) => [digest, text]));
  for (const batch of batchesOf([...texts], TEXTS_PER_REQUEST)) {
    const vectors = await embed(batch.map(([, text]) => text));
    await store.transaction(async (tx) => {
      for (const [place, [digest]] of batch.entries()) {
        const vector = vectors[place];
        if (vector) await tx.memoryIndexOf(scope).addVector(modelKey, digest, vector);
      }
    });
  }

  const similar: { digest: string; score: number }[] = [];
  for (let after: string | undefined = ""; after !== undefined; ) {
    const page = await index.vectors(modelKey, after, VECTORS_PER_PAGE);
    for (const { digest, vector } of page) {
      const score = cosine(wanted, vector);
      if (score >= MIN_SIMILARITY) similar.push({ digest, score });
    }
    after = page.at(-1)?.digest;
    await nextTurn();
  }

  const scores = new Map<number, number>();
  for (const { digest, score } of similar.sort((a, b) => b.score - a.score).slice(0, MAX_SIMILAR)) {
    for (const id of await index.idsWith(digest)) scores.set(id, score);
  }
  return { scores, isComplete: lacking.length <= TEXTS_PER_SEARCH };
}

function cosine(a: Float32Array, b: Float32Array): number {
  let product = 0;
  let squaresA = 0;
  let squaresB = 0;
  for (let index = 0; index < a.length; index++) {
    const x = a[index] ?? 0;
    const y = b[index] ?? 0;
    product += x * y;
    squaresA += x * x;
    squaresB += y * y;
  }
  return product / Math.sqrt(squaresA * squaresB);
}
