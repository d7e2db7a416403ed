// From a call's bytes to the values that filters and templates can name.
import type { IncomingHttpHeaders } from "node:http";
import { MAX_NESTING, nestsTooDeep, RequestError } from "@switchyard/protocol";

const CREDENTIAL_HEADER = /auth|token|secret|cookie|signature|api-?key/;

export interface HookRequest {
  name: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface HookEvent {
  headers: IncomingHttpHeaders;
  payload: unknown;
}

export function readEvent({ headers, body }: HookRequest): HookEvent {
  const harmless = Object.entries(headers).filter(([name]) => !CREDENTIAL_HEADER.test(name));
  const payload = parse(body, headers["content-type"]?.toLowerCase() ?? "");
  if (nestsTooDeep(payload)) {
    throw new RequestError("bad_request", `The body is nested too deeply. Keep it to ${MAX_NESTING} levels.`);
  }
  return { headers: Object.fromEntries(harmless), payload };
}

/** `field` is a path such as `commits[0].id`, within the payload unless it starts with `payload` or `headers`. */
export function valueAt({ headers, payload }: HookEvent, field: string): unknown {
  const steps = field.match(/[^.[\]]+/g) ?? [];
  if (steps[0] === "headers") return descend(headers, [field.slice("headers.".length).toLowerCase()]);
  return descend(payload, steps[0] === "payload" ? steps.slice(1) : steps);
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

function descend(root: unknown, steps: string[]): unknown {
  let value = root;
  for (const step of steps) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
    value = Reflect.get(value, step);
  }
  return value;
}

function parse(body: Buffer, contentType: string): unknown {
  const type = contentType.split(";")[0]?.trim() ?? "";
  const isForm = type === "application/x-www-form-urlencoded";
  const isJson = /[/+]json$/.test(type);
  if (!isForm && !isJson && type !== "" && !type.startsWith("text/")) {
    throw new RequestError("bad_request", "This Content-Type cannot be read. Send JSON, a form or plain text.");
  }
  const text = decode(body, /charset="?([\w-]+)/.exec(contentType)?.[1] ?? "utf-8");
  if (text.trim() === "") return {};
  if (isJson) return parseJson(text);
  // `curl -d` calls its JSON a form, and `fetch` calls it plain text.
  const undeclared = text.trimStart().startsWith("{") ? jsonIn(text) : undefined;
  if (undeclared !== undefined) return undeclared;
  if (!isForm) return { text };
  const fields = Object.fromEntries(new URLSearchParams(text));
  // GitHub's form has one field, which holds the JSON.
  return (Object.keys(fields).length === 1 && fields.payload ? jsonIn(fields.payload) : undefined) ?? fields;
}

function decode(body: Buffer, charset: string): string {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(body);
  } catch {
    throw new RequestError("bad_request", "The body is not text in its charset. Send it as UTF-8, uncompressed.");
  }
}

function parseJson(text: string): unknown {
  const value = jsonIn(text);
  if (value === undefined) throw new RequestError("bad_request", "The body is not valid JSON.");
  return value;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
