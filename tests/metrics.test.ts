// What Prometheus scrapes.
import { startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { said } from "./scripts.ts";

const get = (yard: Yard, token: string) =>
  fetch(`${yard.gateway.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });

async function scrape(yard: Yard): Promise<Record<string, number>> {
  const lines = (await (await get(yard, yard.gateway.token)).text()).trimEnd().split("\n");
  const samples = lines.filter((line) => !/^# (HELP|TYPE) \w+ \S/.test(line));
  for (const sample of samples) expect(sample).toMatch(/^[a-z_]+(\{(\w+="[^"]*",?)+\})? \d[\d.e+-]*$/);
  return Object.fromEntries(samples.map((line) => line.split(" ")).map(([name, value]) => [name, Number(value)]));
}

test("metrics count what happened, and what was spent outlasts a restart", async () => {
  await using yard = await startYard({
    config: (config) => (config.models.providers.stub.models[0]!.cost = { input: 1000, output: 5000 }),
    script: (request) =>
      said(request) === "fail" ? { error: { status: 404 } } : { text: "Hi", usage: { input: 1000, output: 200 } },
  });
  yard.user(1).says("hello");
  await yard.idle();
  yard.user(2).says("fail");
  await yard.idle();

  const spent = {
    'switchyard_tokens_total{agent="main",model="stub/m",kind="input"}': 1000,
    'switchyard_tokens_total{agent="main",model="stub/m",kind="output"}': 200,
    'switchyard_cost_usd_total{agent="main",model="stub/m"}': 2,
  };
  const metrics = await scrape(yard);
  expect(metrics).toMatchObject({
    ...spent,
    switchyard_ready: 1,
    'switchyard_account_up{channel="telegram",account="default"}': 1,
    'switchyard_runs{status="queued"}': 0,
    'switchyard_deliveries{status="undelivered"}': 0,
    'switchyard_runs_ended_total{status="succeeded"}': 1,
    'switchyard_runs_ended_total{status="failed"}': 1,
  });
  expect(Object.keys(metrics).join()).toContain('switchyard_model_failures_total{model="stub/m"');
  expect(metrics.process_resident_memory_bytes).toBeGreaterThan(10_000_000);

  await yard.restart();
  expect(await scrape(yard)).toMatchObject({ ...spent, 'switchyard_runs_ended_total{status="failed"}': 0 });
});

test("either token may scrape, and no other", async () => {
  const readToken = "read-only-token-for-the-tests";
  await using yard = await startYard({ config: (config) => (config.gateway.auth = { readToken }) });

  expect((await get(yard, readToken)).headers.get("content-type")).toContain("version=0.0.4");
  expect((await get(yard, "wrong")).status).toBe(401);
  expect((await fetch(`${yard.gateway.url}/metrics`)).status).toBe(401);
});
