import { describe, expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const OPS_ENV = "agents/ops/agent/.env";
const OPS_MODELS = "agents/ops/agent/models.yaml";

const corp = {
  baseUrl: "https://corp.test/v1/",
  apiKey: "${CORP_KEY}",
  headers: { "X-Auth": "shared-header", "X-Team": "blue" },
  models: [{ id: "m", contextWindow: 1000 }],
};
const team = ({ model = "corp/m", ops = {}, providers = { corp } } = {}) => ({
  models: { providers },
  agents: { defaults: { model }, entries: { main: { default: true }, ops } },
});
const env = { CORP_KEY: "shared-key", OPENAI_API_KEY: "shared-openai-key" };
const providerOf = (config, agentId) => config.agents.get(agentId).models[0].provider;

test.each([
  [{ ANTHROPIC_API_KEY: "k", OPENAI_API_KEY: "o" }, "anthropic-messages", "https://api.anthropic.com", /^claude/],
  [
    { ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: "http://a.test/v1/" },
    "anthropic-messages",
    "http://a.test",
    /^claude/,
  ],
  [{ OPENAI_API_KEY: "k" }, "openai-responses", "https://api.openai.com/v1", /^gpt/],
  [{ OPENROUTER_API_KEY: " k\n" }, "openai-completions", "https://openrouter.ai/api/v1", /^openai\/gpt/],
])("with no model chosen, %j decides", (variables, api, baseUrl, id) => {
  expect(testHome("{}").config(variables).agents.get("main")?.models).toMatchObject([
    { id: expect.stringMatching(id), provider: { api, baseUrl, apiKey: "k", timeoutSeconds: 120 } },
  ]);
});

test("a chain has its fallbacks and listed facts, and a child may have another", () => {
  const ops = { subagents: { model: "demo" } };
  const config = testHome(team({ model: { primary: "Corp/m", fallbacks: ["openai/x"] }, ops })).config(env);

  expect(config.agents.get("ops")).toMatchObject({
    models: [
      { ref: "corp/m", contextWindow: 1000, provider: { baseUrl: "https://corp.test/v1" } },
      { ref: "openai/x" },
    ],
    subagents: { models: [{ ref: "demo/scripted" }] },
  });
  expect(config.agents.get("main")?.subagents.models).toBeUndefined();
  expect(config.secrets.toSorted()).toEqual(["shared-header", "shared-key", "shared-openai-key"]);
});

test.each([
  ["a model that is not listed", { model: "corp/other" }, "warning 1 agents.defaults.model"],
  ["an unknown provider", { model: "crop/m" }, "error 1 agents.defaults.model"],
  ["a model without a provider", { model: "m" }, "error 1 agents.defaults.model"],
  ["providers without a model", { model: null }, "warning 1 agents.defaults.model"],
  ["a provider without an address", { providers: { corp: {} } }, "error 1 models.providers.corp.baseUrl"],
  [
    "an unset variable in an unused provider",
    { providers: { corp, spare: { ...corp, apiKey: "${UNSET}" } } },
    "error 1 models.providers.spare.apiKey",
  ],
  [
    "a key that is no header value",
    { providers: { corp: { ...corp, apiKey: "“key”" } } },
    "error 1 models.providers.corp.apiKey",
  ],
])("%s is reported once", (_, changes, fault) => {
  expect(testHome(team(changes)).faults({ CORP_KEY: "k" })).toEqual([fault]);
});

test("a built-in provider without its key is unavailable, with the remedy", () => {
  const home = testHome(team({ model: "anthropic/x" }));
  expect(providerOf(home.config(env), "main").unavailable).toContain(`ANTHROPIC_API_KEY=… to ${home.path}/.env`);
  expect(home.faults(env)).toEqual(["warning 1 agents.defaults.model"]);
});

describe("an agentDir", () => {
  test.each(["corp/m", "openai/x"])("gives its own key for %s to that agent alone", (model) => {
    const config = testHome(team({ model }), { [OPS_ENV]: "CORP_KEY=own-key\nOPENAI_API_KEY=own-key" }).config(env);

    expect(providerOf(config, "ops").apiKey).toBe("own-key");
    expect(providerOf(config, "main").apiKey).toMatch(/^shared/);
    expect(config.secrets).toContain("own-key");
  });

  test("may hold a variable that nobody else has, until another agent needs it", () => {
    const home = testHome(team({ model: "demo", ops: { model: "corp/m" } }), { [OPS_ENV]: "CORP_KEY=own-key" });
    expect(home.faults()).toEqual([]);
    home.write("switchyard.yaml", team());
    expect(home.faults()).toEqual(["error 1 models.providers.corp.apiKey"]);
  });

  test("overrides single fields, and keeps the shared key while the address stays", () => {
    const config = testHome(team(), { [OPS_MODELS]: "providers: { corp: { timeoutSeconds: 5 } }" }).config(env);
    expect(providerOf(config, "ops")).toMatchObject({ timeoutSeconds: 5, apiKey: "shared-key" });
    expect(providerOf(config, "main").timeoutSeconds).toBe(120);
  });

  test("has its errors reported in its own file", () => {
    const home = testHome(team(), { [OPS_MODELS]: "providers:\n  corp:\n    baseUri: x\n" });
    expect(home.load(env).diagnostics).toMatchObject([
      { file: `${home.path}/${OPS_MODELS}`, line: 3, key: "providers.corp.baseUri", remedy: 'Did you mean "baseUrl"?' },
    ]);
  });
});

describe("shared keys are withheld", () => {
  const elsewhere = { baseUrl: "https://elsewhere.test/v1" };
  const own = (providers) => ({ [OPS_MODELS]: { providers } });

  test.each([
    ["by sharedKeys: false", { sharedKeys: false }, {}],
    ["from a built-in provider too", { sharedKeys: false, model: "openai/x" }, {}],
    ["when the agent's file refers to them", { sharedKeys: false }, own({ corp: { apiKey: "${OPENAI_API_KEY}" } })],
    ["from a changed address", {}, own({ corp: elsewhere })],
    ["from an address changed by a variable", { model: "openai/x" }, { [OPS_ENV]: "OPENAI_BASE_URL=http://x.test" }],
    ["from a provider that the agent adds", { model: "new/m" }, own({ new: { ...elsewhere, apiKey: "${CORP_KEY}" } })],
  ])("%s", (_, ops, files) => {
    const { config, diagnostics } = testHome(team({ ops }), files).load(env);
    const provider = providerOf(config, "ops");

    expect(JSON.stringify(provider)).not.toContain("shared-");
    expect(provider.unavailable).toContain("withheld");
    expect(diagnostics).toMatchObject([{ severity: "warning" }]);
    expect(providerOf(config, "main")).toMatchObject({ apiKey: "shared-key", headers: corp.headers });
  });

  test.each([
    ["a key in its .env", { [OPS_ENV]: "CORP_KEY=own-key" }, "own-key"],
    ["a key in its models.yaml", own({ corp: { ...elsewhere, apiKey: "own-key" } }), "own-key"],
    ["a server that needs none", own({ corp: { ...elsewhere, apiKey: "none" } }), undefined],
  ])("but the agent runs with %s", (_, files, apiKey) => {
    const provider = providerOf(testHome(team({ ops: { sharedKeys: false } }), files).config(env), "ops");
    expect([provider.apiKey, provider.headers, provider.unavailable]).toEqual([
      apiKey,
      { "X-Team": "blue" },
      undefined,
    ]);
  });
});
