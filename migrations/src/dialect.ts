import type { CreateTableBuilder, RawBuilder } from "kysely";

/** The little that databases spell differently. */
export interface Dialect {
  /** Adds an integer primary key that only rises and is never reused. */
  serialKey: (name: string) => (table: CreateTableBuilder<string>) => CreateTableBuilder<string, string>;
  /** Creates a full-text table of an integer `rowid` and `terms`, which are separated by spaces and taken as they are. */
  createTermIndex: (table: string) => RawBuilder<unknown>;
  /** Writes a row of such a table, in place of any that has the id. */
  putTerms: (table: string, rowid: number, terms: string) => RawBuilder<unknown>;
  /** The rows that have every one of the terms, the highest id first. */
  findTerms: (table: string, terms: readonly string[], limit: number) => RawBuilder<{ rowid: number }>;
}
