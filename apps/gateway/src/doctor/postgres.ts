// The server and the database behind store.url.
import type { Config } from "@switchyard/config";
import { errorMessage, type Finding } from "@switchyard/protocol";
import type { PostgresFacts, PostgresServer } from "@switchyard/store/transfer";
import { checkPostgresPlace } from "../store-place.ts";
import { type Context, reporterFor } from "./check.ts";

const report = reporterFor("store");

/** The oldest that Graphile Worker runs on. */
const OLDEST_VERSION = 12;
/** Beside those for reading: the writer, the node's session and the dispatcher's. */
const FIXED_CONNECTIONS = 6;

export async function readPostgres(config: Config | undefined, timeoutMs: number): Promise<Context["postgres"]> {
  const url = config?.store.url;
  if (url === undefined) return undefined;
  const { inspectPostgres } = await import("@switchyard/store/transfer");
  return inspectPostgres(url, timeoutMs).catch((error: unknown) => ({ problem: errorMessage(error) }));
}

export async function checkPostgres({ home, config, postgres }: Context): Promise<Finding[]> {
  if (!config || !postgres) return [];
  if ("problem" in postgres) return [report.error("store.url", "The database cannot be used.", postgres.problem)];
  const misplaced = await checkPostgresPlace(home, postgres.storeId);
  return [
    misplaced ? report.error("store.url", misplaced.message, misplaced.remedy) : databaseFinding(postgres),
    durabilityFinding(postgres.server),
    connectionsFinding(postgres, config.store.connections + FIXED_CONNECTIONS),
  ];
}

function databaseFinding({ server, format, nodes }: PostgresFacts): Finding {
  const name = `Postgres ${server.version}`;
  if (server.majorVersion < OLDEST_VERSION) {
    return report.error("store.url", `${name} is too old.`, `Upgrade it to ${OLDEST_VERSION} or later.`);
  }
  if (server.isReadOnly) {
    return report.error("store.url", `${name} only reads, as a standby does.`, "Name the primary in store.url.");
  }
  if (format === "none") return report.ok("store.url", `${name} answers. The first start makes the tables.`);
  if (format === "current") return report.ok("store.url", `${name} answers, and the store is in the current format.`);
  const older = `${name} answers, and the store is in an older format.`;
  return nodes.length === 0
    ? report.ok("store.url", `${older} The next start backs it up and migrates it.`)
    : report.warning("store.url", `${older} Gateways are using it.`, "Stop them all before you start this version.");
}

export function durabilityFinding({ fsync, synchronousCommit }: PostgresServer): Finding {
  const off = Object.entries({ fsync, synchronous_commit: synchronousCommit })
    .filter(([, value]) => value === "off")
    .map(([name]) => name);
  if (off.length === 0) return report.ok("durability", "A commit is on disk before it is acknowledged.");
  return report.warning(
    "durability",
    `With ${off.join(" and ")} off, a crash of the database's machine can lose what was acknowledged.`,
    `Set ${off.map((name) => `${name} = on`).join(" and ")} in postgresql.conf, or for this database and user.`,
  );
}

/** A rolling restart may have one gateway more than usual. */
export function connectionsFinding({ server, nodes }: PostgresFacts, perNode: number): Finding {
  const gateways = Math.max(nodes.length, 1) + 1;
  const room = server.maxConnections - server.otherConnections;
  const message = `There is room for ${room}, and each gateway uses up to ${perNode}.`;
  const lacking = gateways * perNode - room;
  if (lacking <= 0) return report.ok("connections", message);
  const remedy = `For ${gateways} gateways, raise max_connections by ${lacking}, or lower store.connections.`;
  return report.warning("connections", message, remedy);
}
