// What commands do with Postgres. An entry of its own, since it loads the driver.
export { placeOf } from "../postgres/connection.ts";
export { inspectPostgres, type PostgresFacts, type PostgresServer } from "../postgres/inspect.ts";
export { dumpPostgres } from "./dump.ts";
export { type Loaded, loadPostgres } from "./load.ts";
export type { TransferProgress } from "./plan.ts";
