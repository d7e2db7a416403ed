// A server's result as a model can take it.
import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/sdk/types.js";
import { ToolError } from "@switchyard/agent";
import { type ContentPart, MAX_NESTING, nestsTooDeep } from "@switchyard/protocol";
import { MEGABYTE } from "../files/disk.ts";
import { imagePart, MAX_IMAGE_BYTES } from "../files/media.ts";
import { decodeText } from "../files/text.ts";

const MAX_IMAGES = 8;

/** Throws a `ToolError` for a result that reports a failure. */
export function outputOf({ content, structuredContent, isError }: CallToolResult): ContentPart[] {
  const parts = content.map(partOf);
  const texts = parts.flatMap((part) => (part.type === "text" && part.text ? part.text : []));
  const images = parts.filter((part) => part.type === "image");
  if (nestsTooDeep(structuredContent)) {
    texts.push(`[Structured content is left out: it nests more than ${MAX_NESTING} levels deep.]`);
  } else if (structuredContent && !texts.some((written) => isJsonOf(written, structuredContent))) {
    texts.push(JSON.stringify(structuredContent));
  }
  if (isError) throw new ToolError(texts.join("\n") || "The tool reported a failure, and gave no reason.");

  if (images.length > MAX_IMAGES) texts.push(`[Only the first ${MAX_IMAGES} of ${images.length} images are shown.]`);
  return [{ type: "text", text: texts.join("\n") || "[The tool gave no text.]" }, ...images.slice(0, MAX_IMAGES)];
}

function partOf(block: ContentBlock): ContentPart {
  if (block.type === "text") return text(block.text);
  if (block.type === "audio") return text(`[Audio (${block.mimeType}) is left out.]`);
  if (block.type === "resource_link") return text(`[Resource ${block.uri}] ${block.description ?? block.name}`);
  if (block.type === "image") {
    const limits = `PNG, JPEG, GIF or WebP of up to ${MAX_IMAGE_BYTES / MEGABYTE} MB`;
    return imagePart(Buffer.from(block.data, "base64")) ?? text(`[An image is left out: it must be ${limits}.]`);
  }

  const { resource } = block;
  if ("text" in resource) return text(`[Resource ${resource.uri}]\n${resource.text}`);
  const bytes = Buffer.from(resource.blob, "base64");
  const decoded = resource.mimeType?.startsWith("text/") ? decodeText(bytes) : undefined;
  if (decoded) return text(`[Resource ${resource.uri}]\n${decoded.text}`);
  return imagePart(bytes) ?? text(`[Resource ${resource.uri} is left out: ${bytes.length} bytes of binary data.]`);
}

function text(words: string): ContentPart {
  return { type: "text", text: words };
}

/** Most servers send structured content a second time, as text. */
function isJsonOf(written: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(JSON.parse(written), value);
  } catch {
    return false;
  }
}
