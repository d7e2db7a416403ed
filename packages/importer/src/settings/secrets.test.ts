import { statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bySubject, openClawHome, says, TOKEN } from "../home.fixture.ts";

test("each kind lands in a private .env, and none in the configuration or the report", async () => {
  const provider = (apiKey: unknown) => ({ baseUrl: "http://127.0.0.1:1/v1", apiKey });
  const providers = {
    written: provider("hidden-written"),
    dotenv: provider("${FROM_FILE}"),
    block: provider({ source: "env", provider: "default", id: "FROM_BLOCK" }),
    named: provider("FROM_FILE"),
    file: provider({ source: "file", provider: "vault", id: "/a~1b/key" }),
    single: provider({ source: "file", provider: "one", id: "value" }),
    store: provider({ source: "store", provider: "default", id: "KEPT" }),
  };
  using old = openClawHome({
    "openclaw.json": {
      env: { vars: { FROM_BLOCK: "hidden-block", FROM_FILE: "hidden-loser" } },
      secrets: {
        providers: {
          vault: { source: "file", path: "/somewhere/else/.openclaw/vault.json" },
          one: { source: "file", path: "one.txt", mode: "singleValue" },
        },
      },
      models: { providers },
      agents: { entries: Object.fromEntries(Object.keys(providers).map((id) => [id, { model: `${id}/m` }])) },
      mcp: {
        servers: {
          notes: {
            command: "sh",
            args: ["--token", "hidden-flag", "${dir:-x}"],
            env: { PAT: "hidden-'#pat", MODE: "fast" },
          },
          web: { url: "http://127.0.0.1:1/?api_key=hidden-url", headers: { Authorization: "Bearer hidden-header" } },
        },
      },
    },
    ".env": "FROM_FILE=hidden-file\nOPENCLAW_PORT=1\n",
    "vault.json": { "a/b": { key: "hidden-pointer" } },
    "one.txt": "hidden-single\n",
  });
  const entry = { scope_kind: "team", name: "KEPT", value: "hidden-store", deleted_at_ms: null };
  old.database("state/openclaw.sqlite", { secret_store_entries: [entry] });
  const report = await old.run();

  const keys = [...old.config().agents.values()].map(({ models }) => models[0].provider.apiKey);
  expect(keys).toEqual(
    ["written", "file", "block", "file", "pointer", "single", "store"].map((end) => `hidden-${end}`),
  );
  const servers = JSON.stringify(old.config().agents.get("file"));
  for (const value of ["hidden-flag", "${dir:-x}", "hidden-'#pat", "hidden-url", "Bearer hidden-header"]) {
    expect(servers).toContain(value);
  }
  expect(old.settings().mcp.servers.notes.env.MODE).toBe("fast");
  expect(old.read("switchyard.yaml") + JSON.stringify(report)).not.toContain("hidden-");
  expect(statSync(`${old.home}/.env`).mode & 0o777).toBe(0o600);
  expect(report.leftBehind.map(({ subject }) => subject)).toEqual(["the variable OPENCLAW_PORT"]);
});

test("a secret's program is not run, and its account waits for the variable", async () => {
  using old = openClawHome({});
  old.write("openclaw.json", {
    secrets: { providers: { vault: { source: "exec", command: "/usr/bin/touch", args: [`${old.from}/../ran`] } } },
    channels: { telegram: { botToken: { source: "exec", provider: "vault", id: "bot" } } },
    mcp: { servers: { notes: { command: "notes", env: { KEY: "${NOWHERE}" } } } },
  });
  const { leftBehind } = await old.run();

  expect(old.has("../ran")).toBe(false);
  expect(bySubject(leftBehind)["channels.telegram.botToken"]).toContain("runs none");
  expect(old.settings().mcp.servers.notes.enabled).toBe(false);
  expect(old.config().accounts).toEqual([]);
  writeFileSync(`${old.home}/.env`, `TELEGRAM_BOT_TOKEN=${TOKEN}`);
  expect(old.config().accounts).toHaveLength(1);
});

test("an exported variable is used, named and not saved", async () => {
  using old = openClawHome({ "openclaw.json": { channels: { telegram: { botToken: "$BOT" } } } });
  const { moved, warnings } = await old.run({ env: { BOT: TOKEN } });
  expect(moved.accounts).toEqual(["telegram/default"]);
  expect(bySubject(warnings).BOT).toContain("exported");
  expect(old.read(".env")).toBe("");
});

test("API keys move from auth profiles, each agent's own stays its own, and logins are named", async () => {
  const key = (provider: string, value: string) => ({ type: "api_key", provider, key: value });
  const model = { primary: "openai-codex/gpt", fallbacks: ["cloud/m", "anthropic/claude", "groq/llama", "local/m"] };
  using old = openClawHome({
    "openclaw.json": {
      auth: { order: { anthropic: ["anthropic:second"] } },
      models: {
        providers: {
          cloud: { api: "bedrock-converse-stream", baseUrl: "http://127.0.0.1:1" },
          local: { api: "ollama", baseUrl: "http://127.0.0.1:2" },
        },
      },
      agents: { defaults: { model }, list: [{ id: "main" }, { id: "work" }] },
    },
    "agents/main/agent/auth-profiles.json": {
      profiles: {
        "anthropic:first": key("anthropic", "key-first"),
        "anthropic:second": key("anthropic", "key-second"),
        "anthropic:plan": { type: "token", provider: "anthropic", token: "login-token" },
        "openai-codex:me": { type: "oauth", provider: "openai-codex", access: "login-access" },
      },
    },
  });
  const shared = JSON.stringify({ profiles: { "groq:default": key("groq", "key-groq") } });
  old.database("state/openclaw.sqlite", {
    config_machine_state: [{ state_key: "authProfiles.store", value_json: shared }],
  });
  const own = JSON.stringify({ profiles: { "anthropic:manual": key("anthropic", "key-work") } });
  old.database("agents/work/agent/openclaw-agent.sqlite", { auth_profile_store: [{ store_json: own }] });
  const { leftBehind } = await old.run();

  const chainOf = (id: string) => old.config().agents.get(id)?.models ?? [];
  expect(chainOf("main").map(({ provider }) => provider.apiKey)).toEqual(["key-second", "key-groq", undefined]);
  expect(chainOf("work").map(({ provider }) => provider.apiKey)).toEqual(["key-work", "key-groq", undefined]);
  expect(chainOf("main")[2]?.provider).toMatchObject({ api: "openai-completions", baseUrl: "http://127.0.0.1:2/v1" });
  expect(old.read(".env")).not.toMatch(/key-work|login-/);
  expect(bySubject(leftBehind)).toMatchObject({
    "the auth profile anthropic:first": says("one key"),
    "the auth profile anthropic:plan": says("subscription"),
    "the auth profile openai-codex:me": says("subscription"),
    "the model openai-codex/gpt": says("no provider"),
    "models.providers.cloud": says("protocol"),
  });
});
