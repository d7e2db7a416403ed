import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { BOT_TOKEN, eventually, serve, startYard } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { answer } from "./scripts.ts";

const emptyHome = () => startYard({ config: false, start: false, script: answer, env: { SWITCHYARD_PORT: "0" } });

test("with nothing at all it sets up the home, and the demo model drives a spawn", async () => {
  await using yard = await emptyHome();
  await yard.start();

  const { code, stdout } = await yard.cli("ask", "--wait", "spawn count the trains");

  expect(code).toBe(0);
  expect(stdout).toMatch(/started a background session[^]*scripted[^]*count the trains[^]*scripted/);
  expect((await yard.call("runs.list", {})).map((run) => run.kind).sort()).toEqual(["child", "turn", "wake"]);
  expect(readFileSync(yard.configFile, "utf8")).toMatch(/^# /m);
  expect(["switchyard.yaml", "gateway.token"].map((name) => statSync(join(yard.home, name)).mode & 0o777)).toEqual([
    0o600, 0o600,
  ]);
  expect(readdirSync(yard.workspace())).toEqual(
    expect.arrayContaining(["AGENTS.md", "SOUL.md", "USER.md", "MEMORY.md"]),
  );
  expect(yard.log()).toMatch(/switchyard (ask|chat)/);
  expect(yard.log()).not.toContain(yard.gateway.token);
});

test.each([
  ["ANTHROPIC", "anthropic-messages"],
  ["OPENAI", "openai-responses"],
  ["OPENROUTER", "openai-completions"],
] as const)("a key for %s in the environment chooses the provider, and stays out of the file", async (name, api) => {
  await using yard = await emptyHome();
  Object.assign(yard.env, {
    [`${name}_API_KEY`]: "the-key-that-was-found",
    [`${name}_BASE_URL`]: yard.model.baseUrl(api),
  });
  await yard.start();

  expect((await yard.cli("ask", "hello")).stdout).toBe("re: hello\n");
  expect(yard.model.requests).toMatchObject([{ api, apiKey: "the-key-that-was-found" }]);
  expect(readFileSync(yard.configFile, "utf8")).not.toContain("the-key-that-was-found");
});

test("a key added to .env later replaces the demo model without a restart", async () => {
  await using yard = await emptyHome();
  await yard.start();
  appendFileSync(
    join(yard.home, ".env"),
    `OPENROUTER_API_KEY=a-later-key\nOPENROUTER_BASE_URL=${yard.model.baseUrl()}\n`,
  );
  await eventually("the new model", async () =>
    (await yard.call("status", {})).agents[0]?.model.startsWith("openrouter/"),
  );

  expect((await yard.cli("ask", "hello")).stdout).toBe("re: hello\n");
});

test("a bot token in the environment adds the channel", async () => {
  // The starter file points at Telegram itself, so a proxy that lets nothing through stands in the way.
  const proxy = await serve((_request, _body, response) => void response.writeHead(403).end());
  onTestFinished(() => proxy.close());
  const tunnels: string[] = [];
  proxy.server.on("connect", ({ url }, client) => {
    tunnels.push(url!);
    client.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await using yard = await emptyHome();
  Object.assign(yard.env, { TELEGRAM_BOT_TOKEN: BOT_TOKEN, HTTPS_PROXY: proxy.url });
  await yard.start();

  expect(await eventually("the first poll", () => tunnels[0])).toBe("api.telegram.org:443");
  expect((await yard.call("status", {})).channels).toMatchObject([{ channel: "telegram", accountId: "default" }]);
  expect(readFileSync(yard.configFile, "utf8")).not.toContain(BOT_TOKEN);
});
