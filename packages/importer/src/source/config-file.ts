// Reads openclaw.json with the files that it includes. A fault here stops the import, since settings would be lost.
import { delimiter, dirname, resolve } from "node:path";
import { type Env, readTextFile } from "@switchyard/config";
import { errorMessage, isRecord } from "@switchyard/protocol";
import { ImportError } from "../report.ts";
import type { Section } from "../tree.ts";
import { isWithin, parseJson5, realPath, type SourceHome } from "./home.ts";

const INCLUDE = "$include";
const MAX_INCLUDE_DEPTH = 10;
const MAX_INCLUDES = 1000;
const MAX_NESTING = 64;

export function readConfigFile(source: SourceHome, env: Env): Section {
  const further = (env.OPENCLAW_INCLUDE_ROOTS ?? "").split(delimiter).filter(Boolean);
  const roots = [
    source.folder,
    dirname(realPath(source.configFile)),
    ...further.map((root) => realPath(resolve(root))),
  ];
  let includes = 0;

  /** `chain` ends with the file that holds the value. */
  function expand(value: unknown, chain: string[], depth: number): unknown {
    if (depth > MAX_NESTING) throw fault(chain, `It nests deeper than ${MAX_NESTING} levels. Check its brackets.`);
    if (Array.isArray(value)) return value.map((item) => expand(item, chain, depth + 1));
    if (!isRecord(value)) return value;

    const { [INCLUDE]: paths, ...written } = value;
    const siblings = Object.entries(written).map(([key, inner]) => [key, expand(inner, chain, depth + 1)] as const);
    if (paths === undefined) return Object.fromEntries(siblings);
    const parts = [paths].flat().map((path) => include(path, chain, depth));
    const included = parts.length > 0 ? parts.reduce(merge) : {};
    if (siblings.length === 0) return included;
    if (isRecord(included)) return merge(included, Object.fromEntries(siblings));
    throw fault(chain, `An ${INCLUDE} with keys beside it must name a file that holds an object.`);
  }

  function include(path: unknown, chain: string[], depth: number): unknown {
    if (typeof path !== "string" || path.includes("\0")) {
      throw fault(chain, `${INCLUDE} takes a path or a list of paths.`);
    }
    const file = resolve(dirname(chain.at(-1) ?? ""), path);
    const next = [...chain, file];
    if (!roots.some((root) => isWithin(root, realPath(file)))) {
      throw fault(
        next,
        "It lies outside OpenClaw's folder. Move it there, or name its folder in OPENCLAW_INCLUDE_ROOTS.",
      );
    }
    if (chain.map(realPath).includes(realPath(file))) throw fault(next, `It includes itself. Remove one ${INCLUDE}.`);
    if (chain.length > MAX_INCLUDE_DEPTH || ++includes > MAX_INCLUDES) {
      throw fault(next, `Includes go ${MAX_INCLUDE_DEPTH} deep and number ${MAX_INCLUDES} at most. Join some files.`);
    }
    return expand(parse(file, next), next, depth);
  }

  function parse(file: string, chain: string[]): unknown {
    source.used.add(file);
    const content = readTextFile(file);
    if (content.kind === "missing") {
      throw fault(chain, `The file does not exist. Put it back, or remove its ${INCLUDE}.`);
    }
    if (content.kind === "unreadable") throw fault(chain, `${content.message} ${content.remedy}`);
    try {
      return parseJson5(content.text);
    } catch (error) {
      throw fault(chain, `It is not valid JSON5: ${errorMessage(error).replace("JSON5: ", "")}. Correct it there.`);
    }
  }

  function fault(chain: string[], problem: string): ImportError {
    return new ImportError(`${chain.map((file) => source.nameOf(file)).join(" > ")}: ${problem}`);
  }

  const top = [source.configFile];
  const settings = expand(parse(source.configFile, top), top, 0);
  if (isRecord(settings)) return settings;
  throw fault(top, "It holds no settings. Check that it is OpenClaw's configuration.");
}

/** Lists are joined, as OpenClaw joins them. */
function merge(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later)) return earlier.concat(later);
  if (!isRecord(earlier) || !isRecord(later)) return later;
  return { ...earlier, ...Object.fromEntries(Object.keys(later).map((key) => [key, merge(earlier[key], later[key])])) };
}
