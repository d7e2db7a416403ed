import { expect, test } from "vitest";
import { testHome } from "../home.fixture.ts";

const providers = {
  local: { baseUrl: "http://local.test/v1", apiKey: "none", models: [{ id: "a" }, { id: "b" }, { id: "ears" }] },
  paid: { baseUrl: "http://paid.test/v1", apiKey: "${PAID_KEY}", models: [{ id: "c" }] },
};
const team = (defaults = {}, ops = {}) => ({
  models: { providers },
  tools: { media: { audio: { model: "local/ears" } } },
  agents: { defaults: { model: "local/b", ...defaults }, entries: { main: { default: true }, ops } },
});
const refsOf = (config, agentId) =>
  config.agents
    .get(agentId)
    .listedModels()
    .map(({ ref }) => ref);

test("an agent is offered its chain, then the listed models that it can use", () => {
  const config = testHome(team({}, { sharedKeys: false })).config({ PAID_KEY: "shared" });
  expect(refsOf(config, "main")).toEqual(["local/b", "local/a", "paid/c"]);
  expect(refsOf(config, "ops")).toEqual(["local/b", "local/a"]);
});

test("a key that only one agent has serves only that agent, and is masked before it is used", () => {
  const config = testHome(team(), { "agents/ops/agent/.env": "PAID_KEY=own-key" }).config();
  expect(config.secrets).toContain("own-key");
  expect(refsOf(config, "main")).not.toContain("paid/c");
  expect(config.agents.get("ops")?.listedModels().at(-1)?.provider.apiKey).toBe("own-key");
});

test("agents.defaults.models is the whole list beside the chain", () => {
  const home = testHome(team({ models: { "Paid/c": null, "openai/keyless": {}, "google/x": {} } }));
  expect(refsOf(home.config({ PAID_KEY: "k" }), "main")).toEqual(["local/b", "paid/c"]);
  expect(home.faults({ PAID_KEY: "k" })).toEqual(["warning 1 agents.defaults.models.google/x"]);
});

const withAudio = (audio, others = {}) => testHome({ tools: { media: { audio } } }, others);

test.each([{ model: "openai/whisper-1" }, { enabled: true, models: [{ provider: "openai", model: "whisper-1" }] }])(
  "%j transcribes with the agent's own key",
  (audio) => {
    const config = withAudio(audio, { "agents/main/agent/.env": "OPENAI_API_KEY=own" }).config({
      OPENAI_API_KEY: "shared",
    });
    expect(config.agents.get("main")?.transcriber).toMatchObject({ id: "whisper-1", provider: { apiKey: "own" } });
  },
);

test("transcription can be switched off", () => {
  const config = withAudio({ enabled: false, model: "openai/whisper-1" }).config();
  expect(config.agents.get("main")?.transcriber).toBeUndefined();
});

test.each([
  [{ model: "anthropic/claude" }, "error 1 tools.media.audio.model"],
  [{ model: "nowhere/m" }, "error 1 tools.media.audio.model"],
  [{ enabled: true }, "warning 1 tools.media.audio.enabled"],
  [{ models: [{ provider: "openai" }] }, "warning 1 tools.media.audio.models[0]"],
])("audio %j is reported", (audio, fault) => {
  expect(withAudio(audio).faults({ ANTHROPIC_API_KEY: "the-key" })).toEqual([fault]);
});
