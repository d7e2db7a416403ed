import { findTooDeep } from "@switchyard/protocol/yaml-depth";
import { parse } from "yaml";
import { MAX_ALIASES, withPlainSpaces } from "../read/yaml.ts";

/** A configuration's text as JSON data, or null if it does not parse. An id too long for a number stays text. */
export function toPlainData(text: string): unknown {
  const plain = withPlainSpaces(text.replace(/\r\n?/g, "\n"));
  if (findTooDeep(plain) !== undefined) return null;
  try {
    const data: unknown = parse(plain, {
      merge: true,
      intAsBigInt: true,
      uniqueKeys: false,
      maxAliasCount: MAX_ALIASES + 1,
      logLevel: "error",
    });
    return JSON.parse(JSON.stringify(data, (_, value: unknown) => (typeof value === "bigint" ? narrow(value) : value)));
  } catch {
    // The status has the diagnostics.
    return null;
  }
}

function narrow(integer: bigint): number | string {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
}
