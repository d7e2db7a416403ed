import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { migrationsFor } from "@switchyard/migrations";
import { queryPostgres, scratchDatabase } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { openNode } from "../conformance/engines.fixture.ts";
import { StoreError, StoreUnreachableError } from "../database.ts";
import { Store } from "../store.ts";
import { postgresDialect } from "./dialect.ts";

const PASSWORD = "hunter-two";

/** Why a store cannot be opened. No reason may show the password. */
async function refusal(url: string, changes: Partial<URL> = {}) {
  const place = Object.assign(new URL(url), changes);
  place.password ||= PASSWORD;
  const error = await Store.connect({ url: place.href, connections: 1, leaseMs: 60_000 }).then(
    (store) => store.close(),
    (reason: unknown) => reason,
  );
  expect(error).toBeInstanceOf(StoreError);
  expect(String(error)).not.toContain(place.password);
  return { message: String(error), mayWait: error instanceof StoreUnreachableError };
}

const final = (pattern: RegExp) => ({ message: expect.stringMatching(pattern), mayWait: false });

test("a wrong password is named as the cause, and a server that is away may be waited for", async () => {
  // The server of the other tests trusts every login, so this one answers as Postgres does when it does not.
  const fields = Buffer.from('SFATAL\0C28P01\0Mpassword authentication failed for user "yard"\0\0');
  const answer = Buffer.concat([Buffer.from([0x45, 0, 0, 0, fields.length + 4]), fields]);
  const server = createServer((socket) => socket.on("error", () => {}).once("data", () => socket.end(answer)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `postgres://yard@127.0.0.1:${(server.address() as AddressInfo).port}/yard`;
  expect(await refusal(url)).toEqual(final(/Check the user and password in store.url/));
  server.close();
  expect(await refusal(url)).toEqual({ message: expect.stringContaining("Check that Postgres runs"), mayWait: true });
});

describe.skipIf(!process.env.TEST_POSTGRES_URL)("opening a database", () => {
  test("first starts migrate once, an upgrade waits for older gateways, and a newer format is refused", async () => {
    await using database = await scratchDatabase();
    const { url } = database;
    const names = Object.keys(migrationsFor(postgresDialect));
    const applied = async () =>
      (await queryPostgres<{ name: string }>(url, "select name from kysely_migration order by name")).map(
        ({ name }) => name,
      );
    const nodes = await Promise.all([openNode(url), openNode(url), openNode(url)]);
    expect(await applied()).toEqual(names);
    await nodes[0].store.space.compact();
    expect((await nodes[0].store.space.measure()).bytes).toBeGreaterThan(0);

    await queryPostgres(url, `delete from kysely_migration where name = '${names.at(-1)}'`);
    const { message } = await refusal(url);
    expect(message).toContain("Stop them all");
    for (const { store } of nodes) expect(message).toContain(store.cluster?.nodeId);
    await Promise.all(nodes.map(({ store }) => store.close()));

    // Its tables are there already, so the migration now begins, and fails.
    expect(await refusal(url)).toEqual(final(/could not be migrated, and was left as it was/));
    expect(await applied()).toEqual(names.slice(0, -1));

    await queryPostgres(url, "insert into kysely_migration values ('9999-future', 'later')");
    expect(await refusal(url)).toEqual(final(/newer Switchyard.*Upgrade this program/));
  });

  test("one that is missing, another program's or another user's is refused untouched", async () => {
    await using database = await scratchDatabase();
    const { url } = database;
    expect(await refusal(url, { pathname: "/yard_missing" })).toEqual(final(/yard_missing.*createdb/));
    expect(await refusal(url, { username: "yard_stranger" })).toEqual(final(/Check the user/));
    await queryPostgres(url, "create table invoices (id integer)");
    expect(await refusal(url)).toEqual(final(/some other program.*a database of its own/));
    expect(await queryPostgres(url, "select tablename from pg_tables where tablename !~ '^(pg|sql)_'")).toEqual([
      { tablename: "invoices" },
    ]);
  });

  test("one that cannot hold every text is refused", async () => {
    await using database = await scratchDatabase();
    const name = new URL(database.url).pathname.slice(1);
    for (const statement of [
      `drop database ${name}`,
      `create database ${name} template template0 encoding 'LATIN1' locale 'C'`,
    ]) {
      await queryPostgres(process.env.TEST_POSTGRES_URL!, statement);
    }
    expect(await refusal(database.url)).toEqual(final(/LATIN1.*ENCODING 'UTF8'/));
  });
});
