// The smallest real request that shows whether a model can be used. A list of models would not tell of credit or rights.
import type { ModelSpec, Verdict } from "@switchyard/protocol";
import { attempt, providerFault } from "./attempt.ts";
import type { ModelRequest } from "./call.ts";
import { classify } from "./classify.ts";
import { explainFailure } from "./failure.ts";
import { ProviderError } from "./provider-error.ts";

export type ModelUse = "chat" | "embeddings" | "transcription";

/** It offers a tool because every agent's request does, and some servers refuse those. */
const GREETING: ModelRequest = {
  system: "",
  messages: [{ role: "user", content: [{ type: "text", text: "Say OK." }] }],
  tools: [{ name: "wait", description: "Does nothing.", parameters: { type: "object", properties: {} } }],
  maxTokens: 16,
};

/** Tries once, and never rejects. */
export async function tryModel(model: ModelSpec, use: ModelUse, timeoutMs: number): Promise<Verdict> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    await request(model, use, signal);
    return { level: "ok", message: model.provider.apiKey ? "Accepts the key, and answers." : "Answers." };
  } catch (error) {
    if (!signal.aborted) return judge(model, classify(error, model.provider.api));
    return {
      level: "error",
      message: `It did not answer within ${timeoutMs / 1000} s.`,
      remedy: `Check the network, the server and models.providers.${model.provider.id}.baseUrl. A local model may still be loading.`,
    };
  }
}

async function request(model: ModelSpec, use: ModelUse, signal: AbortSignal): Promise<void> {
  const fault = providerFault(model.provider);
  if (fault) throw fault;
  if (use === "embeddings") {
    const { requestEmbeddings } = await import("./providers/embeddings.ts");
    await requestEmbeddings(model, ["OK"], signal);
  } else if (use === "transcription") {
    const { requestTranscript } = await import("./providers/transcription.ts");
    await requestTranscript(model, { name: "silence.wav", mediaType: "audio/wav", bytes: silentWave() }, signal);
  } else {
    const outcome = await attempt(model, GREETING, { signal }, new Map());
    if (outcome instanceof ProviderError) throw outcome;
  }
}

function judge(model: ModelSpec, error: ProviderError): Verdict {
  const { cause, remedy } = explainFailure(model, error);
  const message = `It ${cause}.`;
  if (error.problem === "rate") return { level: "warning", message, remedy };
  if (error.problem !== "rejected") return { level: "error", message, remedy };
  // A model that reasons can use up the few tokens before its first word.
  if (/output limit was reached/i.test(error.message)) return { level: "ok", message: "Answers." };
  const settings = `models.providers.${model.provider.id}`;
  return { level: "error", message, remedy: `Check the model's id, and baseUrl and api under ${settings}.` };
}

/** Half a second of 16-bit mono. */
function silentWave(): Uint8Array {
  const [headerBytes, samplesPerSecond] = [44, 16_000];
  const wave = Buffer.alloc(headerBytes + samplesPerSecond);
  wave.write("RIFF", 0);
  wave.writeUInt32LE(wave.length - 8, 4);
  wave.write("WAVEfmt ", 8);
  wave.writeUInt32LE(16, 16); // The size of the format's description
  wave.writeUInt16LE(1, 20); // Uncompressed
  wave.writeUInt16LE(1, 22); // Channels
  wave.writeUInt32LE(samplesPerSecond, 24);
  wave.writeUInt32LE(samplesPerSecond * 2, 28); // Bytes a second
  wave.writeUInt16LE(2, 32); // Bytes a sample
  wave.writeUInt16LE(16, 34); // Bits a sample
  wave.write("data", 36);
  wave.writeUInt32LE(wave.length - headerBytes, 40);
  return wave;
}
