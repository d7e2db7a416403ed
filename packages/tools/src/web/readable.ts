// A page as Markdown or plain text, made a slice at a time so that other work goes on.
import { setImmediate } from "node:timers/promises";
import { streamHtmlToMarkdown } from "@mdream/js";
import { prune, SLICE_CHARS } from "./prune.ts";

export type Format = "markdown" | "text";

export interface ReadablePage {
  title: string;
  text: string;
  isCut: boolean;
}

export async function readable(html: string, url: URL, format: Format, signal: AbortSignal): Promise<ReadablePage> {
  const { title, pieces, isCut } = await prune(html, url, signal);
  const slices = slicesOf(format === "text" ? pieces.map(listItemAsBlock) : pieces);
  const source = new ReadableStream<string>({
    async pull(controller) {
      await setImmediate(undefined, { signal });
      const slice = slices.shift();
      if (slice === undefined) controller.close();
      else controller.enqueue(slice);
    },
  });
  let text = "";
  for await (const part of streamHtmlToMarkdown(source, { format })) text += part;
  return { title, text: text.trim(), isCut };
}

/** Each ends with a tag, since the converter reads an unfinished text again with every slice. */
function slicesOf(pieces: readonly string[]): string[] {
  const slices: string[] = [];
  let slice = "";
  for (const piece of pieces) {
    slice += piece;
    if (slice.length < SLICE_CHARS || !piece.startsWith("<")) continue;
    slices.push(slice);
    slice = "";
  }
  return [...slices, slice];
}

/** In plain text the converter would put a list on one line. */
function listItemAsBlock(piece: string): string {
  return piece.replace(/^<(\/?)li>$/, "<$1div>");
}
