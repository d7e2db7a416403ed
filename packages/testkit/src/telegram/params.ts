// A call's parameters, from JSON or from a form with files.
import { badRequest, type Params, type Upload } from "./wire.ts";

export function parseParams(contentType: string | undefined, body: Buffer): Params {
  const boundary = /boundary=(.+)$/.exec(contentType ?? "")?.[1];
  if (boundary) return parseForm(boundary, body);
  try {
    return body.length === 0 ? {} : (JSON.parse(body.toString()) as Params);
  } catch {
    throw badRequest("can't parse JSON");
  }
}

/** Node's own parser refuses the unquoted file names that grammY sends and Telegram takes. */
function parseForm(boundary: string, body: Buffer): Params {
  const fields = new Map<string, string>();
  const uploads = new Map<string, Upload>();
  // Latin-1 maps each byte to one character and back.
  for (const part of `\r\n${body.toString("latin1")}`.split(`\r\n--${boundary}`).slice(1, -1)) {
    const headEnd = part.indexOf("\r\n\r\n");
    const head = Buffer.from(part.slice(0, headEnd), "latin1").toString();
    const bytes = Buffer.from(part.slice(headEnd + 4), "latin1");
    const [, field = "", name] = /name="([^"]+)"(?:; ?filename="?([^";\r]+))?/.exec(head) ?? [];
    if (name === undefined) fields.set(field, bytes.toString());
    else uploads.set(`attach://${field}`, { name, bytes: new Uint8Array(bytes) });
  }
  return Object.fromEntries([...fields].map(([field, value]) => [field, uploads.get(value) ?? value]));
}
