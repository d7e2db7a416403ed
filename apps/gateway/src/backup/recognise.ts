import { closeSync, constants, openSync, readSync } from "node:fs";
import { gunzipSync, constants as zlib } from "node:zlib";
import { LABEL_NAME } from "./format.ts";

const GZIP_MAGIC = 0x1f8b;
const START_BYTES = 1024;

/** Whether a file begins as a backup does, whatever it is called. */
export function isBackupFile(file: string): boolean {
  const start = Buffer.alloc(START_BYTES);
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  let length: number;
  try {
    length = readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  if (start.readUInt16BE() !== GZIP_MAGIC) return false;
  try {
    const tar = gunzipSync(start.subarray(0, length), { finishFlush: zlib.Z_SYNC_FLUSH });
    return tar.toString("latin1", 0, LABEL_NAME.length + 1) === `${LABEL_NAME}\0`;
  } catch {
    return false;
  }
}
