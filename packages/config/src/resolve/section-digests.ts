// What the gateways of a cluster compare: the settings as they were read, so comments, order and layout do not count.
import { hash } from "node:crypto";
import { createRedactor } from "../redact.ts";

const PER_NODE = new Set([
  "$schema",
  "gateway",
  "logging",
  "store.url",
  "store.connections",
  "agents.defaults.maxConcurrent",
]);

/** By top-level key. Secrets are masked first, so no guess at one can be tested against a digest. */
export function digestSections(file: Record<string, unknown>, secrets: string[]): Record<string, string> {
  const redact = createRedactor(secrets);

  /** Undefined for what says nothing, such as an empty section. */
  function canonical(value: unknown, path: string): unknown {
    if (PER_NODE.has(path)) return undefined;
    if (typeof value === "string") return redact(value);
    if (Array.isArray(value)) return value.map((item) => canonical(item, `${path}[]`));
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value)
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([key, inner]) => [key, canonical(inner, `${path}.${key}`)])
      .filter(([, inner]) => inner !== undefined);
    // Deeper down, a bare key may allow a group or declare an agent.
    return entries.length === 0 && /^(\w+|agents\.defaults)$/.test(path) ? undefined : entries;
  }

  const digests = Object.entries(file).flatMap(([section, value]) => {
    const content = canonical(value, section);
    return content === undefined ? [] : [[section, hash("sha256", JSON.stringify(content)).slice(0, 8)]];
  });
  return Object.fromEntries(digests);
}
