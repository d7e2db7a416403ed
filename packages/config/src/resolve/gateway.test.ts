import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

test.each([
  [{ bind: "loopback" }, "127.0.0.1"],
  [{ bind: "LAN" }, "0.0.0.0"],
  [{ bind: "all" }, "0.0.0.0"],
  [{ bind: "192.0.2.7" }, "192.0.2.7"],
  [{ bind: "[::1]" }, "::1"],
  [{ bind: "custom", customBindHost: "192.0.2.8" }, "192.0.2.8"],
])("%j listens on %s, whatever the variable says", (gateway, host) => {
  expect(testHome({ gateway }).config({ SWITCHYARD_BIND: "192.0.2.1" }).gateway.host).toBe(host);
});

test("the variables stand in for keys that are left out", () => {
  const config = testHome({}).config({ SWITCHYARD_BIND: "lan", SWITCHYARD_TOKEN: " from-the-variable " });
  expect(config.gateway).toMatchObject({ host: "0.0.0.0", token: "from-the-variable" });
  expect(config.secrets).toContain("from-the-variable");
});

test("allowed hosts are read as a browser would send them", () => {
  const allowedHosts = ["Yard.Example.com", "https://a.example:8443/runs?x=1", "https://b.example:443/", "::1"];
  const env = { SWITCHYARD_ALLOWED_HOSTS: "c.example:81, yard.example.com," };
  expect(testHome({ gateway: { allowedHosts } }).config(env).gateway.allowedHosts).toEqual([
    "yard.example.com",
    "a.example:8443",
    "b.example",
    "[::1]",
    "c.example:81",
  ]);
});

test("the read-only token is a secret", () => {
  const config = testHome({ gateway: { auth: { readToken: "${LOOK}" } } }).config({ LOOK: "only-looking" });
  expect(config.gateway.readToken).toBe("only-looking");
  expect(config.secrets).toContain("only-looking");
});

test.each([
  [{ bind: "tailnet" }, {}, "gateway.bind"],
  [{ bind: "auto" }, {}, "gateway.bind"],
  [{ bind: "yard.example.com" }, {}, "gateway.bind"],
  [{}, { SWITCHYARD_BIND: "everywhere" }, "gateway.bind"],
  [{ bind: "custom" }, {}, "gateway.customBindHost"],
  [{ allowedHosts: ["*.example.com"] }, {}, "gateway.allowedHosts[0]"],
  [{ allowedHosts: ["ftp://example.com"] }, {}, "gateway.allowedHosts[0]"],
  [{}, { SWITCHYARD_ALLOWED_HOSTS: "*" }, "gateway.allowedHosts"],
  [{ auth: { token: "same", readToken: "same" } }, {}, "gateway.auth.readToken"],
  [{ auth: { readToken: "same" } }, { SWITCHYARD_TOKEN: "same" }, "gateway.auth.readToken"],
])("%j with %j is an error", (gateway, env, key) => {
  expect(testHome({ gateway }).faults(env)).toEqual([`error 1 ${key}`]);
});
