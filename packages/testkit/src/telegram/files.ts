// The files that people have sent to one bot.
import { badRequest, type Params } from "./wire.ts";

const MAX_DOWNLOAD_BYTES = 20 * 2 ** 20;
const FOLDER = "documents/";

export class FileStore {
  readonly #files = new Map<string, { bytes: Uint8Array; isBroken: boolean }>();

  /** Gives the fields that every kind of file has in a message. A broken one can never be downloaded. */
  add(bytes: Uint8Array, { isBroken = false } = {}): Params {
    const id = `file_${this.#files.size}`;
    this.#files.set(id, { bytes, isBroken });
    return { file_id: id, file_unique_id: `unique_${id}`, file_size: bytes.length };
  }

  describe(id: string): Params {
    const file = this.#files.get(id);
    if (!file) throw badRequest("invalid file_id");
    if (file.bytes.length > MAX_DOWNLOAD_BYTES) throw badRequest("file is too big");
    return { file_id: id, file_unique_id: `unique_${id}`, file_size: file.bytes.length, file_path: FOLDER + id };
  }

  read(path: string): Uint8Array | undefined {
    const file = this.#files.get(path.slice(FOLDER.length));
    return file?.isBroken ? undefined : file?.bytes;
  }
}
