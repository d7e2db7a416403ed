// One Postgres server for the whole run, unless TEST_POSTGRES_URL names one. Without any, its tests are skipped.
import { hasPostgres, startPostgres } from "@switchyard/testkit";

export default async function setUp(): Promise<(() => PromiseLike<void>) | undefined> {
  if (process.env.TEST_POSTGRES_URL || !hasPostgres()) return undefined;
  const server = await startPostgres();
  process.env.TEST_POSTGRES_URL = server.url;
  return () => server[Symbol.asyncDispose]();
}
