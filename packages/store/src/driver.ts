import type { DatabaseConnection, Driver } from "kysely";

/** Gives Kysely a connection whose lifetime and transactions are ours. */
export function driverOf(connection: DatabaseConnection): Driver {
  const nothing = (): Promise<void> => Promise.resolve();
  const refuse = (): Promise<never> => Promise.reject(new Error("Transactions begin with store.transaction()."));
  return {
    init: nothing,
    acquireConnection: () => Promise.resolve(connection),
    releaseConnection: nothing,
    beginTransaction: refuse,
    commitTransaction: refuse,
    rollbackTransaction: refuse,
    destroy: nothing,
  };
}
