// What commands read from standard input and from files.
import { readFile, stat } from "node:fs/promises";
import { type ContentPart, errorMessage, plural } from "@switchyard/protocol";
import { CommandError, EXIT } from "./exit.ts";
import { note } from "./output.ts";

type Image = Extract<ContentPart, { type: "image" }>;

const MAX_IMAGE_MB = 5;

/** By their first bytes, read as Latin-1: a file's name can be wrong, and providers refuse a wrong type. */
const IMAGE_SIGNATURES = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
};

/** The argument itself, unless it is a lone `-`, which stands for standard input. */
export async function argumentOrInput(argument: string, maxChars: number): Promise<string> {
  return argument === "-" ? readStandardInput(maxChars) : argument;
}

async function readStandardInput(maxChars: number): Promise<string> {
  if (process.stdin.isTTY) note("Reading standard input. End it with Ctrl-D.");
  let text = "";
  for await (const chunk of process.stdin.setEncoding("utf8") as AsyncIterable<string>) {
    text += chunk;
    if (text.length > maxChars) {
      throw new CommandError(
        `The input is over the limit of ${plural(maxChars, "character")}. Shorten it.`,
        EXIT.usage,
      );
    }
  }
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

export async function readImage(file: string): Promise<Image> {
  const refuse = (cause: string): never => {
    const remedy = `Give a PNG, JPEG, GIF or WebP file of up to ${MAX_IMAGE_MB} MB.`;
    throw new CommandError(`Cannot send the image ${file}: ${cause}. ${remedy}`, EXIT.usage);
  };
  const unreadable = (error: unknown): never => refuse(errorMessage(error));

  const stats = await stat(file).catch(unreadable);
  if (!stats.isFile()) refuse("it is not a file");
  if (stats.size > MAX_IMAGE_MB * 1024 * 1024) refuse("it is too large");
  const bytes = await readFile(file).catch(unreadable);
  const head = bytes.toString("latin1", 0, 12);
  const [mediaType] = Object.entries(IMAGE_SIGNATURES).find(([, signature]) => signature.test(head)) ?? [];
  return { type: "image", mediaType: mediaType ?? refuse("its format is unknown"), base64: bytes.toString("base64") };
}
