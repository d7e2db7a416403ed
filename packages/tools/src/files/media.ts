// What kind of file some bytes are, and which of them a model can look at.
import { extname } from "node:path";
import type { ContentPart } from "@switchyard/protocol";
import { MEGABYTE } from "./disk.ts";

/** In base64 this stays below the 5 MB that providers accept. */
export const MAX_IMAGE_BYTES = 3.5 * MEGABYTE;

/** The first bytes of each format, in hexadecimal. Providers refuse an image whose stated type is wrong. */
const IMAGE_SIGNATURES: Record<string, RegExp> = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
};

/** The four formats above are left out: a platform refuses a photo that is one only by name. */
const TYPES_BY_EXTENSION: Record<string, string> = {
  ".csv": "text/csv",
  ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  ".html": "text/html",
  ".json": "application/json",
  ".m4a": "audio/mp4",
  ".md": "text/markdown",
  ".mp3": "audio/mpeg",
  ".mp4": "video/mp4",
  ".oga": "audio/ogg",
  ".ogg": "audio/ogg",
  ".pdf": "application/pdf",
  ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wav": "audio/wav",
  ".webm": "video/webm",
  ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ".zip": "application/zip",
};

export function imageType(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString("hex");
  return Object.entries(IMAGE_SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

/** Undefined unless the bytes are an image of a format and a size that providers take. */
export function imagePart(bytes: Uint8Array): ContentPart | undefined {
  const mediaType = imageType(bytes);
  if (!mediaType || bytes.length > MAX_IMAGE_BYTES) return undefined;
  return { type: "image", mediaType, base64: Buffer.from(bytes).toString("base64") };
}

export function mediaTypeOf(name: string, bytes: Uint8Array): string {
  return imageType(bytes) ?? TYPES_BY_EXTENSION[extname(name).toLowerCase()] ?? "application/octet-stream";
}
