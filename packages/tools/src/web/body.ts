// From the bytes of an answer to text, within a limit that compression cannot get round.
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { ToolError } from "@switchyard/agent";

export const MAX_BODY_MEGABYTES = 5;
const MAX_BODY_BYTES = MAX_BODY_MEGABYTES * 1024 * 1024;
/** A page must declare its charset near its start. */
const DECLARATION_BYTES = 4096;

const DECOMPRESSORS: ReadonlyMap<string, () => Transform> = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

const BYTE_ORDER_MARKS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" };

export interface Body {
  bytes: Buffer;
  isCut: boolean;
}

export function decompressed(body: Readable, contentEncoding = ""): Readable {
  const name = contentEncoding.trim().toLowerCase();
  if (name === "" || name === "identity") return body;
  const create = DECOMPRESSORS.get(name);
  if (!create) throw new ToolError("the server used a compression other than gzip, deflate or br. Try another source.");
  // A failure of either stream reaches whoever reads the last.
  return pipeline(body, create(), () => {});
}

export async function readBody(source: AsyncIterable<Uint8Array>): Promise<Body> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BODY_BYTES) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, MAX_BODY_BYTES)), isCut: size > MAX_BODY_BYTES };
}

/** As a browser decides: by the byte order mark, the header, then the document's own word. Otherwise UTF-8. */
export function decodeBody(bytes: Buffer, contentType: string): string {
  const start = bytes.subarray(0, DECLARATION_BYTES);
  const labels = [
    Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.toString("hex", 0, 3).startsWith(mark))?.[1],
    /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1],
    /^$|html|xml/i.test(contentType) ? declaredCharset(start.toString("latin1")) : undefined,
  ];
  const decoder = new TextDecoder(labels.find(isKnownCharset));
  // Without `stream`, some versions of Node take windows-1252 for Latin-1 and lose € and the curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function declaredCharset(start: string): string | undefined {
  const label = /<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w:.-]+)/i.exec(start)?.[1];
  // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
  return label?.toLowerCase().startsWith("utf-16") ? undefined : label;
}

function isKnownCharset(label: string | undefined): boolean {
  try {
    return label !== undefined && new TextDecoder(label).encoding !== "";
  } catch {
    return false;
  }
}
