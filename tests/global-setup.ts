// One Postgres server for the whole run, unless TEST_POSTGRES_URL names one. Without any, its tests are skipped.
import { Store } from "@switchyard/store";
import { hasPostgres, scratchDatabase, startPostgres } from "@switchyard/testkit";

export default async function setUp() {
  const server = !process.env.TEST_POSTGRES_URL && hasPostgres() ? await startPostgres() : undefined;
  if (server) process.env.TEST_POSTGRES_URL = server.url;
  const template = process.env.TEST_STORE === "postgres" ? await migratedTemplate() : undefined;
  return async () => {
    await template?.[Symbol.asyncDispose]();
    await server?.[Symbol.asyncDispose]();
  };
}

/** Copying it is quicker than a migration for each scenario. */
async function migratedTemplate() {
  const database = await scratchDatabase();
  await (await Store.connect({ url: database.url, connections: 2, leaseMs: 10_000 })).close();
  process.env.TEST_POSTGRES_TEMPLATE = new URL(database.url).pathname.slice(1);
  return database;
}
