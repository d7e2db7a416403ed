import { expect, test } from "vitest";
import { fullHome, job, SETTINGS } from "../data.fixture.ts";
import { bySubject, openClawHome, says } from "../home.fixture.ts";

test("cron jobs become schedules with their time, chat and tools, or are named with the reason", async () => {
  const soon = Date.now() + 3_600_000;
  using old = openClawHome({
    "openclaw.json": SETTINGS,
    "cron/jobs.json": {
      jobs: [
        job("Topic", { delivery: { mode: "announce", to: "telegram:-7:topic:2" } }),
        job("Reminder", { schedule: { kind: "at", atMs: soon }, sessionTarget: "main", payload: { text: "Rent" } }),
        job("Off", { enabled: false, payload: { message: "Look", deliver: false, toolsAllow: ["read"] } }),
        job("Past", { schedule: { kind: "at", at: "2001-01-01T00:00:00Z" } }),
        job("Hasty", { schedule: { kind: "every", everyMs: 1000 } }),
        job("Script", { payload: { kind: "command" } }),
        job("Hook", { delivery: { mode: "webhook", to: "https://example.org" } }),
        job("Elsewhere", { delivery: { channel: "signal", to: "1" } }),
        job("Orphan", { agentId: "gone" }),
      ],
    },
  });
  const row = (each: { id: string }) => ({
    job_id: each.id,
    job_json: JSON.stringify(each),
    state_json: `{"nextRunAtMs":${soon}}`,
  });
  old.database("state/openclaw.sqlite", {
    cron_jobs: [
      row(job("Daily", { schedule: { kind: "every", everyMs: 86_400_000 } })),
      row(job("Beat", { agentId: "main", declarationKey: "heartbeat:main", payload: { kind: "heartbeat" } })),
    ],
    cron_job_scratch: [{ job_id: "Beat", content: "- Mail" }],
  });
  const { leftBehind } = await old.run();

  const armed = expect.any(Number);
  expect(await old.inStore((tables) => tables.schedules.list())).toMatchObject([
    { name: "Daily", nextAt: soon, jobId: armed, target: { kind: "isolated" }, origin: { address: { chatId: "1" } } },
    {
      name: "Topic",
      timing: { tz: "Europe/Paris" },
      jobId: armed,
      origin: { address: { chatId: "-7", threadId: "2" } },
    },
    { name: "Reminder", nextAt: soon, target: { kind: "session" }, origin: { sessionKey: "agent:main:main" } },
    { name: "Off", state: "disabled", jobId: null, isSilent: true, toolRules: [{ allow: ["read"] }] },
  ]);
  expect(old.read("agents/main/workspace/HEARTBEAT.md")).toBe("- Mail\n");
  expect(bySubject(leftBehind)).toEqual({
    'the schedule "Beat"': says("upkeep"),
    'the schedule "Past"': says("has passed"),
    'the schedule "Hasty"': says("at most once"),
    'the schedule "Script"': says("command"),
    'the schedule "Hook"': says("webhook"),
    'the schedule "Elsewhere"': says("not an id on Telegram"),
    'the schedule "Orphan"': says("agent"),
  });
});

test("without an owner, a job that names no chat reports to the last person, with a warning", async () => {
  using old = fullHome();
  old.write("openclaw.json", { channels: SETTINGS.channels });
  expect(bySubject((await old.run()).warnings)['the schedule "Morning"']).toContain("telegram:2, who wrote last");
});
