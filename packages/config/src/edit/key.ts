// Reads a key as it is typed, such as `agents.ops.model` or `bindings[2].match`, into a path in the file.
import { isRecord, RequestError } from "@switchyard/protocol";
import { normalizeId } from "@switchyard/routing";
import { suggest } from "../diagnostics.ts";
import { formatPath, type Path } from "../read/source.ts";
import { configSchema } from "../schema/config.ts";
import {
  entrySchemaOf,
  fieldsOf,
  itemSchemaOf,
  listOf,
  sameKey,
  type Schema,
  type Section,
  valueAt,
} from "./written.ts";

export interface Key {
  path: Path;
  /** Undefined for a key that the file has and the schema does not. */
  schema: Schema | undefined;
}

const PART = /\.?(?:\[(?:"([^"]*)"|'([^']*)'|([^\]]+))\]|"([^"]*)"|([^.[\]"]+))/gy;
const MAX_PARTS = 20;

export function readKey(text: string, data: Section): Key {
  const matches = [...text.trim().matchAll(PART)];
  const isWhole = matches.map(([match]) => match).join("") === text.trim();
  if (!isWhole || matches.length > MAX_PARTS) {
    throw new RequestError(
      "bad_request",
      'Write a key as in gateway.port, bindings[0].match or session.identityLinks["j.doe"].',
    );
  }
  const parts = matches.map((match) => match.slice(1).join(""));
  const key = follow(withAgentList(parts, data), { path: [], schema: configSchema }, data);
  if (key instanceof RequestError) throw key;
  return key;
}

/** `agents.ops` is that agent, in whichever form the file declares it. */
function withAgentList(parts: string[], data: Section): string[] {
  const [first = "", second = "", ...rest] = parts;
  if (first.toLowerCase() !== "agents" || /^(|defaults|list|entries)$/i.test(second)) return parts;
  const entries = valueAt(data, ["agents", "entries"]);
  const ids = isRecord(entries) ? Object.keys(entries) : [];
  if (ids.length === 0) return [first, "list", second, ...rest];
  const id = ids.find((each) => normalizeId(each) === normalizeId(second));
  if (id === undefined) throw new RequestError("not_found", `There is no such agent. ${suggest(second, ids)}`);
  return [first, "entries", id, ...rest];
}

function follow(parts: string[], at: Key, data: Section): Key | RequestError {
  const [part, ...rest] = parts;
  if (part === undefined) return at;
  const value = valueAt(data, at.path);
  const written = isRecord(value) ? Object.keys(value) : [];
  const fields = fieldsOf(at.schema);
  const field = fields && sameKey(Object.keys(fields), part);
  if (fields && field) return follow(rest, { path: [...at.path, field], schema: fields[field] }, data);

  const entry = entrySchemaOf(at.schema);
  if (entry) return followName(parts, { ...at, schema: entry }, written, data);
  const item = itemSchemaOf(at.schema);
  if (item || Array.isArray(value)) return followItem(parts, { ...at, schema: item }, listOf(value), data);
  const unknown = sameKey(written, part);
  if (unknown) return follow(rest, { path: [...at.path, unknown], schema: undefined }, data);

  const where = at.path.length > 0 ? formatPath(at.path) : "The configuration";
  const remedy = fields ? suggest(part, Object.keys(fields)) : "It holds a single value.";
  return new RequestError("bad_request", `${where} has no key "${formatPath([part])}". ${remedy}`);
}

/** A name that the operator chose may hold dots: the longest in the file wins, else the shortest that leads on. */
function followName(parts: string[], { path, schema }: Key, written: string[], data: Section): Key | RequestError {
  const names = parts.map((_, index) => parts.slice(0, index + 1).join("."));
  const enter = (name: string, index: number): Key | RequestError =>
    follow(parts.slice(index + 1), { path: [...path, sameKey(written, name) ?? name], schema }, data);
  const results = names.map(enter);
  const known = results[names.findLastIndex((name) => sameKey(written, name) !== undefined)];
  return known ?? results.find((result) => !(result instanceof RequestError)) ?? enter(parts.join("."), parts.length);
}

/** By position, or by the item's id. */
function followItem(parts: string[], { path, schema }: Key, items: unknown[], data: Section): Key | RequestError {
  const enter = (index: number, used: number): Key | RequestError =>
    follow(parts.slice(used), { path: [...path, index], schema }, data);
  const [part = ""] = parts;
  if (/^\d+$/.test(part) && Number(part) <= items.length) return enter(Number(part), 1);

  const ids = items.map((item) => valueAt(item, ["id"])).map((id) => (typeof id === "string" ? id : ""));
  for (let used = parts.length; used > 0; used--) {
    const id = sameKey(ids, parts.slice(0, used).join("."));
    if (id) return enter(ids.indexOf(id), used);
  }
  const named = ids.filter(Boolean);
  const remedy = named.length > 0 ? suggest(part, named) : `It has ${items.length}, and positions count from 0.`;
  return new RequestError("not_found", `${formatPath(path)} has no item "${formatPath([part])}". ${remedy}`);
}
