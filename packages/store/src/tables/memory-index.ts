import { Table, type TableContext } from "../database.ts";
import { Terms } from "./terms.ts";

export interface Passage {
  path: string;
  firstLine: number;
  lastLine: number;
  /** Of the text. */
  digest: string;
  text: string;
}

export interface StoredPassage extends Passage {
  id: number;
}

const PLACE = ["id", "path", "first_line as firstLine", "last_line as lastLine", "digest"] as const;

/** The index of one audience's memory files. No method reaches another scope. */
export class MemoryIndex extends Table {
  readonly terms: Terms;
  readonly #scope: string;

  constructor(context: TableContext, scope: string) {
    super(context);
    this.#scope = scope;
    this.terms = new Terms(context, "memory_terms", scope);
  }

  /** By path, what each file's `stat` said when it was indexed. */
  async stamps(): Promise<Map<string, string>> {
    const query = this.db.selectFrom("memory_files").select(["path", "stamp"]).where("scope", "=", this.#scope);
    return new Map((await query.orderBy("path").execute()).map((row) => [row.path, row.stamp]));
  }

  async stamp(path: string, stamp: string): Promise<void> {
    await this.db
      .insertInto("memory_files")
      .values({ scope: this.#scope, path, stamp })
      .onConflict((conflict) => conflict.columns(["scope", "path"]).doUpdateSet({ stamp }))
      .execute();
  }

  async forgetStamp(path: string): Promise<void> {
    await this.db.deleteFrom("memory_files").where("scope", "=", this.#scope).where("path", "=", path).execute();
  }

  placesIn(path: string): Promise<Omit<StoredPassage, "text">[]> {
    const query = this.db.selectFrom("memory_passages").select(PLACE).where("scope", "=", this.#scope);
    return query.where("path", "=", path).orderBy("id").execute();
  }

  passage(id: number): Promise<StoredPassage | undefined> {
    const query = this.db.selectFrom("memory_passages").select(PLACE).select("text");
    return query.where("scope", "=", this.#scope).where("id", "=", id).executeTakeFirst();
  }

  async add({ path, firstLine, lastLine, digest, text }: Passage, terms: readonly string[]): Promise<void> {
    const { id } = await this.db
      .insertInto("memory_passages")
      .values({ scope: this.#scope, path, first_line: firstLine, last_line: lastLine, digest, text })
      .returning("id")
      .executeTakeFirstOrThrow();
    await this.terms.add(id, terms);
  }

  async remove(id: number): Promise<void> {
    const query = this.db.deleteFrom("memory_passages").where("scope", "=", this.#scope).where("id", "=", id);
    if (await query.returning("id").executeTakeFirst()) await this.terms.remove(id);
  }

  /** Texts that the model has no vector for, the last indexed first. */
  withoutVector(model: string, limit: number): Promise<Pick<Passage, "digest" | "text">[]> {
    return this.db
      .selectFrom("memory_passages")
      .select(["digest", "text"])
      .where("scope", "=", this.#scope)
      .where((eb) => {
        // With `not in`, Postgres compares every pair once the list outgrows its memory.
        const known = eb.selectFrom("memory_vectors").select("digest").where("scope", "=", this.#scope);
        return eb.not(eb.exists(known.where("model", "=", model).whereRef("digest", "=", "memory_passages.digest")));
      })
      .orderBy("id", "desc")
      .limit(limit)
      .execute();
  }

  async addVector(model: string, digest: string, vector: Float32Array): Promise<void> {
    const base64 = Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString("base64");
    await this.db
      .insertInto("memory_vectors")
      .values({ scope: this.#scope, model, digest, base64 })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** One page, in the order of the digests. */
  async vectors(model: string, after: string, limit: number): Promise<{ digest: string; vector: Float32Array }[]> {
    const rows = await this.db
      .selectFrom("memory_vectors")
      .select(["digest", "base64"])
      .where("scope", "=", this.#scope)
      .where("model", "=", model)
      .where("digest", ">", after)
      .orderBy("digest")
      .limit(limit)
      .execute();
    // The bytes are copied, since a pooled buffer need not be aligned.
    return rows.map(({ digest, base64 }) => ({
      digest,
      vector: new Float32Array(new Uint8Array(Buffer.from(base64, "base64")).buffer),
    }));
  }

  async idsWith(digest: string): Promise<number[]> {
    const query = this.db.selectFrom("memory_passages").select("id").where("scope", "=", this.#scope);
    return (await query.where("digest", "=", digest).orderBy("id").execute()).map((row) => row.id);
  }

  async dropUnusedVectors(): Promise<void> {
    await this.db
      .deleteFrom("memory_vectors")
      .where("scope", "=", this.#scope)
      .where((eb) => {
        const used = eb.selectFrom("memory_passages").select("id").where("scope", "=", this.#scope);
        return eb.not(eb.exists(used.whereRef("digest", "=", "memory_vectors.digest")));
      })
      .execute();
  }
}
