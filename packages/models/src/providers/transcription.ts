// OpenAI's audio transcription, which other servers imitate.
import { extname } from "node:path";
import { type FileContent, isRecord, type ModelSpec } from "@switchyard/protocol";
import { toFile } from "openai";
import { refusal } from "../classify.ts";
import { parseJson } from "../json.ts";
import { ProviderError } from "../provider-error.ts";
import { OpenAiClient } from "./openai-client.ts";

/** Endpoints tell the format by the extension, and know only these. Each has the other names of its format. */
const FORMATS: Record<string, string[]> = {
  flac: ["audio/flac", "audio/x-flac"],
  m4a: ["audio/mp4", "audio/m4a", "audio/x-m4a"],
  mp3: ["mpga", "audio/mpeg", "audio/mp3"],
  mp4: ["video/mp4"],
  ogg: ["oga", "opus", "audio/ogg", "audio/opus"],
  wav: ["audio/wav", "audio/wave", "audio/x-wav"],
  webm: ["audio/webm", "video/webm"],
};

function formatCalled(name: string): string | undefined {
  return Object.entries(FORMATS).find(([format, aliases]) => format === name || aliases.includes(name))?.[0];
}

/** The sender's own name for the file is none of the provider's business. */
function uploadName({ name, mediaType }: FileContent): string {
  const extension = extname(name).slice(1).toLowerCase();
  const format = formatCalled(extension) ?? formatCalled(mediaType.replace(/\s*;.*/, "").toLowerCase()) ?? extension;
  return format ? `audio.${format}` : "audio";
}

export async function requestTranscript(model: ModelSpec, audio: FileContent, signal: AbortSignal): Promise<string> {
  const file = await toFile(audio.bytes, uploadName(audio), { type: audio.mediaType });
  const client = new OpenAiClient(model.provider);
  const response = await client.audio.transcriptions.create({ model: model.id, file }, { signal }).asResponse();
  const body = parseJson(await response.text());
  if (isRecord(body) && typeof body.text === "string") return body.text.trim();
  if (isRecord(body) && body.error) throw refusal(body);
  throw new ProviderError("missing", "the server answered with something other than a transcript");
}
