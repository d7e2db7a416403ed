import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BOT_TOKEN, scratchFolder, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";

test.for(["sqlite", "postgres"] as const)(
  "an OpenClaw home is imported into %s, and goes on",
  async (store, { skip }) => {
    skip(store === "postgres" && !process.env.TEST_POSTGRES_URL);
    await using yard = await startYard({ config: false, start: false, store });
    using old = scratchFolder();
    const said = (role: string, content: string) => JSON.stringify({ type: "message", message: { role, content } });
    const files = {
      "openclaw.json": `{
      gateway: { mode: "local", port: 0 },
      models: { providers: { stub: { baseUrl: "${yard.model.baseUrl()}", api: "openai-completions" } } },
      agents: { defaults: { model: "stub/m" } },
      commands: { ownerAllowFrom: ["telegram:1001"] },
      channels: { telegram: { botToken: "${BOT_TOKEN}", apiRoot: "${yard.telegram.url}" }, whatsapp: {} },
    }`,
      "workspace/MEMORY.md": "Ada drinks oolong.",
      "credentials/telegram-allowFrom.json": '{ "allowFrom": ["1001"] }',
      "agents/main/agent/auth-profiles.json": '{ "stub": { "apiKey": "a-key-for-the-stub" } }',
      "agents/main/sessions/sessions.json": '{ "agent:main:main": { "sessionId": "s" } }',
      "agents/main/sessions/s.jsonl": `${said("user", "My locker is number 41")}\n${said("assistant", "Noted.")}\n`,
      "cron/jobs.json": `{ jobs: [{ id: "j", schedule: { everyMs: 86400000 }, sessionTarget: "main", payload: { text: "Water the fern" } }] }`,
    };
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(old.file(name)), { recursive: true });
      writeFileSync(old.file(name), text);
    }

    const imported = await yard.cli("import", "openclaw", old.path);
    expect(imported).toMatchObject({ code: 0, stdout: expect.stringContaining("Switchyard has no whatsapp channel.") });
    expect(existsSync(join(yard.home, "switchyard.db"))).toBe(store === "sqlite");
    expect(await yard.cli("config", "check")).toMatchObject({ code: 0 });

    await yard.start();
    const ada = yard.user(1001);
    ada.says("Which locker is mine?");
    await ada.sees("Which locker is mine?");
    const request = JSON.stringify(yard.model.requests.at(-1));
    expect(request).toMatch(/oolong.*My locker is number 41.*Noted\..*Which locker/);

    await yard.call("cron.run", { id: 1 });
    await ada.sees("Water the fern");

    const refused = await yard.cli("import", "openclaw", old.path, "--force");
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });
    const dry = await yard.cli("import", "openclaw", old.path, "--dry-run", "--json");
    expect(JSON.parse(dry.stdout)).toMatchObject({
      isDryRun: true,
      moved: { accounts: ["telegram/default"], messages: 2 },
    });
  },
);
