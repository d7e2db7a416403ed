import type { PostgresFacts } from "@switchyard/store/transfer";
import { expect, test } from "vitest";
import { connectionsFinding, durabilityFinding } from "./postgres.ts";

const server = {
  version: "17.2",
  majorVersion: 17,
  fsync: "on",
  synchronousCommit: "local",
  isReadOnly: false,
  maxConnections: 50,
  otherConnections: 2,
};

test("a setting that can lose a commit is named", () => {
  expect(durabilityFinding(server).level).toBe("ok");
  expect(durabilityFinding({ ...server, fsync: "off" }).remedy).toMatch(/^Set fsync = on in/);
  expect(durabilityFinding({ ...server, synchronousCommit: "off" }).remedy).toMatch(/^Set synchronous_commit = on/);
});

test("there must be connections for one gateway more", () => {
  const withNodes = (length: number) => ({ server, nodes: Array.from({ length }) }) as PostgresFacts;

  expect(connectionsFinding(withNodes(2), 16).level).toBe("ok");
  expect(connectionsFinding(withNodes(3), 16).remedy).toMatch(/For 4 gateways, raise max_connections by 16/);
});
