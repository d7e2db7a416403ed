// Text files as editors save them: UTF-8 or UTF-16, with or without a byte order mark.

export interface TextFile {
  /** Without the byte order mark. Line endings are as saved. */
  text: string;
  /** Gives bytes in the form that the file had. */
  encode: (text: string) => Buffer;
}

interface Encoding {
  mark: Buffer;
  label: string;
  encode: (text: string) => Buffer;
}

const PLAIN: Encoding = { mark: Buffer.of(), label: "utf-8", encode: (text) => Buffer.from(text) };
const MARKED: readonly Encoding[] = [
  { ...PLAIN, mark: Buffer.of(0xef, 0xbb, 0xbf) },
  { mark: Buffer.of(0xff, 0xfe), label: "utf-16le", encode: (text) => Buffer.from(text, "utf16le") },
  { mark: Buffer.of(0xfe, 0xff), label: "utf-16be", encode: (text) => Buffer.from(text, "utf16le").swap16() },
];

/** Undefined for a binary file. Bytes that are not valid in the encoding become U+FFFD. */
export function decodeText(bytes: Buffer): TextFile | undefined {
  const encoding = MARKED.find(({ mark }) => mark.equals(bytes.subarray(0, mark.length))) ?? PLAIN;
  const text = new TextDecoder(encoding.label).decode(bytes);
  if (text.includes("\0")) return undefined;
  return { text, encode: (changed) => Buffer.concat([encoding.mark, encoding.encode(changed)]) };
}

export function withPlainNewlines(text: string): string {
  return text.replaceAll("\r\n", "\n");
}
