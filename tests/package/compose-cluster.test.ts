// The cluster's compose file as YAML. docker.slow.test.ts has Compose itself read it.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@switchyard/config";
import { scratchFolder } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "./programs.ts";

const { services, volumes } = parse(readFileSync(join(ROOT, "docker/compose.cluster.yaml"), "utf8"), { merge: true });
const [first, second] = [services["gateway-a"], services["gateway-b"]];

test("the gateways share the agents, the configuration and the database, and not their homes", () => {
  expect(first.volumes.filter((mount: string) => second.volumes.includes(mount))).toEqual([
    "agents:/data/agents",
    "./cluster.yaml:/data/switchyard.yaml:ro",
  ]);
  expect(Object.keys(volumes)).toEqual(expect.arrayContaining(["agents", "home-a", "home-b"]));
  expect(first.environment.SWITCHYARD_STORE_URL).toMatch(/^postgres:.*@postgres:5432\//);
  expect(first.environment.SWITCHYARD_STORE_URL).toBe(second.environment.SWITCHYARD_STORE_URL);
});

test("only the gateways have ports, and those on loopback", () => {
  expect([...first.ports, ...second.ports]).toEqual(Array(2).fill(expect.stringMatching(/^127\.0\.0\.1:/)));
  expect(services.postgres.ports).toBeUndefined();
});

test("the shared configuration loads without a warning", () => {
  using home = scratchFolder();
  copyFileSync(join(ROOT, "docker/cluster.yaml"), home.file("switchyard.yaml"));
  const env = {
    SWITCHYARD_STORE_URL: "postgres://switchyard:0a1b2c@postgres:5432/switchyard",
    OPENAI_API_KEY: "a-key",
  };

  expect(loadConfig({ home: home.path, env })).toMatchObject({ config: { defaultAgentId: "main" }, diagnostics: [] });
});
