import { defineTool, type Tool } from "@switchyard/agent";
import { plural } from "@switchyard/protocol";
import * as z from "zod";
import { memoryName } from "../memory/files.ts";
import { type ChangeContext, linesOnlyIn, quoted, replaceMemory, withLines } from "../memory/overwrite.ts";
import { attempt, FileFault, readWhole, replaceWhole } from "./disk.ts";
import { locateFor, pathSchema } from "./locate.ts";
import { applyEdits, type Edit } from "./passages.ts";
import { decodeText, withPlainNewlines } from "./text.ts";

const editSchema = z.object({ oldText: z.string().min(1), newText: z.string() });

export const editTool: Tool<ChangeContext> = defineTool({
  name: "edit",
  description:
    "Replace exact passages in a text file. Each oldText must occur once in the file as it is now, " +
    "and overlap no other. If one fails, nothing changes.",
  input: z.object({ path: pathSchema, edits: z.array(editSchema).min(1).max(100) }),
  repeatable: false,
  async run({ path, edits }, context: ChangeContext) {
    context.signal.throwIfAborted();
    const location = locateFor(context, path, "change");
    const { realPath } = location;
    const name = memoryName(location, context.audience);
    const done = `Made ${plural(edits.length, "edit")} in ${path}.`;
    return attempt(`edit ${path}`, () => {
      const bytes = readWhole(realPath);
      const file = decodeText(bytes);
      if (!file?.encode(file.text).equals(bytes)) {
        throw new FileFault("it is not UTF-8 or UTF-16 text, so an edit would damage it. Use write to replace it.");
      }
      if (!name) {
        replaceWhole(realPath, file.encode(applyEdits(file.text, edits)));
        return done;
      }
      const { text, added } = editMemory(file.text, edits, context.seenOf?.(path) ?? []);
      const version = replaceMemory(context, name, realPath, file.encode(text));
      if (!added) return done + version;
      return (
        `${path} has changed since you saw it, and your edits no longer fit. All that it holds was kept, and your ` +
        `new lines were added at its end.${version} Read it to see whether it needs tidying.\n\n${quoted(added)}`
      );
    });
  },
});

/** Edits that fit only the version that the run last saw add their new lines, and remove nothing. */
function editMemory(saved: string, edits: Edit[], seen: readonly string[]): { text: string; added?: string[] } {
  try {
    return { text: applyEdits(saved, edits) };
  } catch (error) {
    const base = seen.at(-1) ?? "";
    const added = linesOnlyIn(editedOrSame(base, edits), [base, saved]);
    // What the run saw may be just a part of the file, in which an ambiguous passage occurs only once.
    const isGone = edits.some(({ oldText }) => !withPlainNewlines(saved).includes(withPlainNewlines(oldText)));
    if (added.length === 0 || !isGone) throw error;
    return { text: withLines(saved, added), added };
  }
}

function editedOrSame(text: string, edits: Edit[]): string {
  try {
    return applyEdits(text, edits);
  } catch {
    return text;
  }
}
