import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
  BOT_TOKEN,
  eventually,
  SLACK,
  startDiscordPlatform,
  startSlack,
  startYard,
  type Yard,
} from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { PROGRAM } from "./cli.fixture.ts";

const KEY = "sk-the-right-key";
const WRONG_KEY = "sk-a-wrong-key";
const ENTER = "\r";
const CTRL_C = "\x03";

const emptyHome = () =>
  startYard({
    config: false,
    start: false,
    env: { SWITCHYARD_PORT: "0" },
    script: ({ apiKey }) => (apiKey === KEY ? "pong" : { error: { status: 401, message: `Bad key ${apiKey}` } }),
  });
const envFile = (yard: Yard) => join(yard.home, ".env");
const read = (file: string) => readFileSync(file, "utf8");
const serverFlags = (yard: Yard) => ["--base-url", yard.model.baseUrl(), "--model", "m"];

test("a script's key and tokens are tested, nothing is written until all pass, and the gateway starts on them", async () => {
  await using yard = await emptyHome();
  await using slack = await startSlack();
  await using discord = await startDiscordPlatform();
  const flags = [
    ...serverFlags(yard),
    `--telegram-api-root=${yard.telegram.url}`,
    `--slack-api-url=${slack.apiUrl}`,
    `--discord-api-url=${discord.server.apiUrl}`,
    "--json",
  ];
  const secrets = {
    CUSTOM_API_KEY: KEY,
    TELEGRAM_BOT_TOKEN: BOT_TOKEN,
    SLACK_BOT_TOKEN: SLACK.botToken,
    SLACK_APP_TOKEN: SLACK.appToken,
    DISCORD_BOT_TOKEN: discord.server.token,
  };
  Object.assign(yard.env, secrets);

  const wrong = ["--api-key", WRONG_KEY, "--telegram-token", "1:wrong", "--slack-bot-token", "xoxb-wrong"];
  const refused = await yard.cli("init", ...flags, ...wrong, "--discord-token", "wrong.token");
  const errors = JSON.parse(refused.stdout).tests.filter(({ level }: { level: string }) => level === "error");
  expect(errors).toMatchObject(
    ["custom/m", "telegram", "slack", "discord"].map((subject) => ({ subject, remedy: expect.any(String) })),
  );
  expect(refused.code).toBe(1);
  expect(refused.stdout + refused.stderr).not.toContain(WRONG_KEY);
  expect([yard.configFile, envFile(yard)].filter(existsSync)).toEqual([]);

  const saved = await yard.cli("init", ...flags);
  expect(JSON.parse(saved.stdout)).toMatchObject({ saved: true, channels: ["telegram", "slack", "discord"] });
  expect(statSync(envFile(yard)).mode & 0o777).toBe(0o600);
  for (const [name, secret] of Object.entries(secrets)) {
    expect(read(yard.configFile)).toContain(`\${${name}}`);
    expect(read(yard.configFile) + saved.stdout + saved.stderr).not.toContain(secret);
    delete yard.env[name];
  }

  await yard.start();
  expect((await yard.cli("ask", "ping")).stdout).toBe("pong\n");
  expect((await yard.call("status", {})).channels).toHaveLength(3);
});

test("a configuration is added to with its comments, and what it has is replaced only on request", async () => {
  await using yard = await emptyHome();
  const text = "# Mine\nagents:\n  defaults:\n    model:\n      primary: openai/old # cheap\n      fallbacks: [demo]\n";
  writeFileSync(yard.configFile, text);
  writeFileSync(envFile(yard), "# My secrets\nOTHER=1\n");
  chmodSync(envFile(yard), 0o644);
  const flags = [...serverFlags(yard), "--api-key", KEY, "--skip-tests"];

  expect(await yard.cli("init")).toMatchObject({ code: 2, stderr: expect.stringContaining("stays as it is") });
  expect(await yard.cli("init", ...flags)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/agents\.defaults\.model\.primary.*--replace/),
  });
  expect(read(yard.configFile)).toBe(text);

  expect((await yard.cli("init", ...flags, "--replace")).code).toBe(0);
  expect(read(yard.configFile)).toContain(text.replace("openai/old", "custom/m"));
  expect(read(envFile(yard))).toBe(`# My secrets\nOTHER=1\nCUSTOM_API_KEY=${KEY}\n`);
  expect(statSync(envFile(yard)).mode & 0o777).toBe(0o600);
  expect(yard.model.requests).toEqual([]);
});

test("a key in the environment moves a home from the demo to a real model, and saying so again changes nothing", async () => {
  await using yard = await emptyHome();
  expect((await yard.cli("init")).stdout).toContain("demo/scripted");
  Object.assign(yard.env, { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: yard.model.baseUrl("openai-responses") });

  expect((await yard.cli("init")).stdout).toContain("The model is openai/");
  const files = [yard.configFile, envFile(yard)].map(read);
  expect((await yard.cli("init", "--provider", "openai")).code).toBe(0);
  expect([yard.configFile, envFile(yard)].map(read)).toEqual(files);
  expect(yard.model.requests).toHaveLength(2);
});

/** `script` gives the command a pseudo-terminal. */
function initOnTerminal(yard: Yard) {
  const line = 'stty cols 200 rows 50; exec "$NODE" "$PROGRAM" init --telegram-api-root "$ROOT"';
  const env = {
    ...yard.env,
    TERM: "xterm",
    SHELL: "/bin/sh",
    NODE: process.execPath,
    PROGRAM,
    ROOT: yard.telegram.url,
  };
  const child = spawn("script", ["--quiet", "--return", "--command", line, "/dev/null"], { env });
  onTestFinished(() => void child.kill("SIGKILL"));
  let raw = "";
  let answeredAt = 0;
  child.stdout.setEncoding("utf8").on("data", (text: string) => (raw += text));
  return {
    ended: once(child, "close").then(([code]) => ({ code, screen: stripVTControlCharacters(raw) })),
    async answer(question: string, keys: string) {
      await eventually(`the question "${question}"`, () => raw.includes(question, answeredAt));
      answeredAt = raw.length;
      child.stdin.write(keys);
    },
  };
}

test.runIf(process.platform === "linux")(
  "a terminal is asked again after a wrong key, and Ctrl-C writes nothing",
  async () => {
    await using yard = await emptyHome();
    yard.env.ANTHROPIC_BASE_URL = yard.model.baseUrl("anthropic-messages");
    const giveKey = async (terminal: ReturnType<typeof initOnTerminal>, key: string) => {
      await terminal.answer("Whose model", ENTER);
      await terminal.answer("The model's id", ENTER);
      await terminal.answer("The API key", key + ENTER);
    };

    const cancelled = initOnTerminal(yard);
    await giveKey(cancelled, KEY);
    await cancelled.answer("Which chat apps", CTRL_C);
    expect(await cancelled.ended).toMatchObject({ code: 1, screen: expect.stringContaining("Nothing was written") });
    expect([yard.configFile, envFile(yard)].filter(existsSync)).toEqual([]);

    const terminal = initOnTerminal(yard);
    await giveKey(terminal, WRONG_KEY);
    await terminal.answer("What now?", ENTER);
    await giveKey(terminal, KEY);
    await terminal.answer("Which chat apps", ` ${ENTER}`);
    await terminal.answer("bot token", `not a token${ENTER}`);
    await terminal.answer("What now?", ENTER);
    await terminal.answer("bot token", BOT_TOKEN + ENTER);
    const { code, screen } = await terminal.ended;

    expect(code).toBe(0);
    expect(screen).toMatch(/not a valid bot token[^]*pairing approve telegram/);
    for (const secret of [KEY, WRONG_KEY, BOT_TOKEN]) expect(screen).not.toContain(secret);
    expect(read(envFile(yard)).split("\n")).toEqual(
      expect.arrayContaining([
        `ANTHROPIC_API_KEY=${KEY}`,
        `ANTHROPIC_BASE_URL=${yard.env.ANTHROPIC_BASE_URL}`,
        `TELEGRAM_BOT_TOKEN=${BOT_TOKEN}`,
      ]),
    );
  },
);
