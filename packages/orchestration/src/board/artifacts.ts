// The files that a worker hands over.
import { ToolError } from "@switchyard/agent";
import type { FileContent } from "@switchyard/protocol";
import { type FileContext, loadFile } from "@switchyard/tools";

export const MAX_ARTIFACTS = 20;
const MAX_TOTAL_MEGABYTES = 25;

/** Throws a `ToolError` unless all can be stored, since a scratch folder does not outlive its card. */
export function loadArtifacts(context: FileContext, paths: readonly string[]): FileContent[] {
  const files: FileContent[] = [];
  let bytes = 0;
  try {
    for (const path of new Set(paths)) {
      const file = loadFile(context, path);
      bytes += file.bytes.length;
      if (bytes > MAX_TOTAL_MEGABYTES * 1024 * 1024) {
        throw new ToolError(`The artifacts have over ${MAX_TOTAL_MEGABYTES} MB together.`);
      }
      if (files.some(({ name }) => name === file.name)) throw new ToolError(`Two artifacts are named ${file.name}.`);
      files.push(file);
    }
    return files;
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    throw new ToolError(`${error.message} The card is still open: mend the artifacts, and call kanban_complete again.`);
  }
}
