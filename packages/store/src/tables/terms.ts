import { createHash } from "node:crypto";
import { Table, type TableContext } from "../database.ts";

/**
 * Which documents of one scope have which terms. A term is lower-case letters and digits, of any script.
 * Each is stored behind its scope's tag, so no match, count or cost depends on another scope's documents.
 */
export class Terms extends Table {
  readonly #table: "memory_terms" | "message_terms";
  readonly #tag: string;

  constructor(context: TableContext, table: "memory_terms" | "message_terms", scope: string) {
    super(context);
    this.#table = table;
    this.#tag = createHash("sha256").update(scope).digest("hex").slice(0, 16);
  }

  /** Replaces what the document had, since two gateways may index it at once. */
  async add(id: number, terms: readonly string[]): Promise<void> {
    await this.context.dialect.putTerms(this.#table, id, this.#tagged(terms).join(" ")).execute(this.db);
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom(this.#table).where("rowid", "=", id).execute();
  }

  /** The documents that have every one of the terms, the highest id first. */
  async having(terms: readonly string[], limit: number): Promise<number[]> {
    if (terms.length === 0) return [];
    const { rows } = await this.context.dialect.findTerms(this.#table, this.#tagged(terms), limit).execute(this.db);
    return rows.map((row) => row.rowid);
  }

  #tagged(terms: readonly string[]): string[] {
    return terms.map((term) => this.#tag + term);
  }
}
