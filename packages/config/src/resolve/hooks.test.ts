import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const token = "a-token-of-sufficient-length";
const mapping = { match: { path: "ci" }, token, messageTemplate: "Look" };

test.each([
  [{ token: undefined }, ""],
  [{ secret: `${token}-2` }, ".secret"],
  [{ token: "the-admin-token-itself" }, ".token"],
  [{ match: { path: "agent" } }, ".match.path"],
  [{ messageTemplate: undefined }, ".messageTemplate"],
  [{ agentId: "nobody" }, ".agentId"],
  [{ board: "bugs" }, ".board"],
  [{ channel: "slack", to: "C1" }, ".to"],
])("a mapping with %j is an error at its key", (change, key) => {
  const home = testHome({ hooks: { enabled: true, mappings: [{ ...mapping, ...change }] } });
  const { diagnostics } = home.load({ SWITCHYARD_TOKEN: "the-admin-token-itself" });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
    { key: `hooks.mappings[0]${key}` },
  ]);
});

test.each([true, false])("with enabled: %s, secrets are masked", (enabled) => {
  const mappings = [{ ...mapping, token: undefined, secret: "${SIGNING}" }];
  const config = testHome({ hooks: { enabled, token, mappings } }).config({ SIGNING: `${token}-2` });
  expect(config.secrets).toEqual(expect.arrayContaining([token, `${token}-2`]));
  expect(config.hooks !== undefined).toBe(enabled);
});
