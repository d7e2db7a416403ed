import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const BRAVE = { provider: "brave", baseUrl: "https://api.search.brave.com", maxResults: 5 };

test("allowed hosts are spelled as in a parsed address, and anything but a host is an error", () => {
  const withHosts = (allowHosts) => testHome({ tools: { web: { fetch: { allowHosts } } } });
  expect(withHosts(["Wiki.LAN", "10.0.0.5:80", "[FD00:0::5]:8080"]).config().agents.get("main").web.fetch).toEqual({
    enabled: true,
    timeoutSeconds: 30,
    allowHosts: ["wiki.lan", "10.0.0.5:80", "[fd00::5]:8080"],
  });
  expect(withHosts(["http://wiki.lan", "*.lan", "wiki.lan:99999"]).faults()).toEqual(
    [0, 1, 2].map((index) => `error 1 tools.web.fetch.allowHosts[${index}]`),
  );
});

test.each([
  [undefined, {}, undefined, []],
  [undefined, { BRAVE_API_KEY: "from-env" }, { ...BRAVE, apiKey: "from-env" }, []],
  [{ enabled: false, apiKey: "${UNSET}" }, { BRAVE_API_KEY: "from-env" }, undefined, []],
  [{ apiKey: "written", maxResults: 3 }, {}, { ...BRAVE, apiKey: "written", maxResults: 3 }, []],
  [
    { baseUrl: "http://searx.lan/" },
    { BRAVE_API_KEY: "from-env" },
    { provider: "searxng", baseUrl: "http://searx.lan", maxResults: 5 },
    [],
  ],
  [{ provider: "brave" }, {}, undefined, ["warning 1 tools.web.search"]],
  [{ provider: "perplexity", apiKey: "theirs" }, {}, undefined, ["warning 1 tools.web.search.provider"]],
  [{ provider: "searxng" }, {}, undefined, ["error 1 tools.web.search.baseUrl"]],
])("search %j with %j", (search, env, settings, faults) => {
  const home = testHome({ tools: { web: { search } } });
  expect(home.load(env).config?.agents.get("main").web.search).toEqual(settings);
  expect(home.faults(env)).toEqual(faults);
});

test("a search key goes only to the agents and the provider that it is meant for", () => {
  const entries = {
    main: { default: true },
    own: { sharedKeys: false },
    guest: { sharedKeys: false },
    local: { tools: { web: { search: { baseUrl: "http://searx.lan" } } } },
  };
  const home = testHome({ agents: { entries } }, { "agents/own/agent/.env": "BRAVE_API_KEY=own-key" });
  const { agents, secrets } = home.config({ BRAVE_API_KEY: "shared-key" });

  expect([...agents.values()].map(({ web }) => web.search)).toEqual([
    { ...BRAVE, apiKey: "shared-key" },
    { ...BRAVE, apiKey: "own-key" },
    undefined,
    { provider: "searxng", baseUrl: "http://searx.lan", maxResults: 5 },
  ]);
  expect(secrets).toEqual(["shared-key", "own-key"]);
});
