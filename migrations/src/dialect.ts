import type { CreateTableBuilder } from "kysely";

/** The little that databases spell differently. */
export interface Dialect {
  /** Adds an integer primary key that only rises and is never reused. */
  serialKey: (name: string) => (table: CreateTableBuilder<string>) => CreateTableBuilder<string, string>;
}
