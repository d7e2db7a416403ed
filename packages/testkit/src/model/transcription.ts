// OpenAI's audio transcription, which tells a file's format by its name.
import type { IncomingMessage } from "node:http";
import { demand } from "./dialect.ts";
import type { SeenTranscription } from "./script.ts";

const AUDIO_NAME = /\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|wav|webm)$/;

/** Throws where the real API answers 400. */
export async function readTranscription(incoming: IncomingMessage, body: Buffer): Promise<SeenTranscription> {
  const headers = { "content-type": incoming.headers["content-type"] ?? "" };
  const form = await new Response(new Uint8Array(body), { headers }).formData();
  const model = form.get("model");
  const file = form.get("file");
  demand(typeof model === "string" && model, "model: field required");
  demand(file && typeof file !== "string", "file: field required");
  demand(AUDIO_NAME.test(file.name), `unsupported file format: ${file.name}`);
  return { model, fileName: file.name, bytes: Buffer.from(await file.arrayBuffer()) };
}
