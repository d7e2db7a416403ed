import type { CreateTableBuilder, RawBuilder } from "kysely";

/** The little that databases spell differently. */
export interface Dialect {
  /** Adds an integer primary key that only rises and is never reused. */
  serialKey: (name: string) => (table: CreateTableBuilder<string>) => CreateTableBuilder<string, string>;
  /** Creates a full-text table of an integer `rowid` and `terms`, which are separated by spaces and taken as they are. */
  createTermIndex: (table: string) => RawBuilder<unknown>;
  /** The condition that a row of such a table has every one of the terms. */
  hasTerms: (table: string, terms: readonly string[]) => RawBuilder<boolean>;
}
