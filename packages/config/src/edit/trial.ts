// Loads a text as if it were the saved configuration.
import { basename, dirname, join } from "node:path";
import type { Diagnostic } from "@switchyard/protocol";
import { decodeText, type ReadFile, readTextFile } from "../files.ts";
import { homePaths } from "../home.ts";
import { openLastGood } from "../last-good.ts";
import { type LoadOptions, loadConfig } from "../load.ts";

export function tryText(text: string, options: LoadOptions, read: ReadFile = readTextFile): Diagnostic[] {
  const { config } = homePaths(options.home);
  return loadConfig(options, (file) => (file === config ? decodeText(Buffer.from(text)) : read(file))).diagnostics;
}

/**
 * For a caller who may not see secrets. Whether a check passes says something about the value that it was given, even
 * if no message quotes it. So the text gets no variable in a place, and no file, that the gateway does not use already.
 */
export function tryUntrustedText(text: string, options: LoadOptions): Diagnostic[] {
  const paths = homePaths(options.home);
  const references = new Set<string>();
  const files = new Set([paths.env]);
  const readServing = openLastGood(options.home) ?? readTextFile;
  function noteReference(place: string, written: string): boolean {
    references.add(`${place} ${written}`);
    return true;
  }
  loadConfig({ ...options, mayExpand: noteReference }, (file) => {
    files.add(file);
    return readServing(file);
  });

  const skipped = new Set<string>();
  const mayExpand = (place: string, written: string): boolean => references.has(`${place} ${written}`);
  const diagnostics = tryText(text, { ...options, mayExpand }, (file) => {
    const folder = dirname(file);
    const isUsualAgentDir = folder === join(options.home, "agents", basename(dirname(folder)), "agent");
    if (files.has(file) || isUsualAgentDir) return readTextFile(file);
    skipped.add(folder);
    return { kind: "missing" };
  });
  if (skipped.size === 0) return diagnostics;
  const message = "The files in a new agentDir are not read until the text is applied.";
  const remedy = "Apply it to have them checked. Nothing is saved if they have errors.";
  return [...diagnostics, { severity: "warning", file: paths.config, line: 1, key: "agents", message, remedy }];
}
