// Writes a session's transcript to a file or to standard output, a page at a time.
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { errorCode, errorMessage, type MethodParams } from "@switchyard/protocol";
import { type Client, withGateway } from "./client.ts";
import { CommandError } from "./exit.ts";
import { note, plain } from "./output.ts";
import { withProgress } from "./progress.ts";

type Format = MethodParams<"sessions.export">["format"];

export function exportSession(sessionKey: string, { format, out }: { format?: Format; out?: string }): Promise<void> {
  const chosen = format ?? (out?.toLowerCase().endsWith(".md") ? "md" : "jsonl");
  return withGateway(async (client) => {
    const pages = pagesOf(client, sessionKey, chosen);
    if (out === undefined) {
      // A terminal would obey the control characters in a message. A file must have them as they are.
      for await (const page of pages) process.stdout.write(process.stdout.isTTY ? plain(page) : page);
      return;
    }
    await withProgress("Exporting", () => save(pages, out));
    note(`Wrote ${out}.`);
  });
}

async function* pagesOf(client: Client, sessionKey: string, format: Format): AsyncGenerator<string> {
  let after: number | undefined;
  do {
    const { text, next } = await client.call("sessions.export", { sessionKey, format, after });
    yield text;
    after = next ?? undefined;
  } while (after !== undefined);
}

/** An export that fails leaves no part of a file, and spoils no earlier one. */
async function save(pages: AsyncIterable<string>, file: string): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(pages, createWriteStream(draft, { mode: 0o600 }));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    if (!errorCode(error)?.startsWith("E")) throw error;
    throw new CommandError(
      `Cannot write ${file}: ${errorMessage(error)}. Give --out a file in a folder that you can write to.`,
    );
  }
}
