import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ScriptedReply } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { startBench, user } from "./model.fixture.ts";
import { createModels } from "./models.ts";

/** The model `m` fails as `errors` says, and its sibling `spare` works unless it is named there too. */
async function startChain(errors: Record<string, ScriptedReply["error"]>) {
  const bench = await startBench("openai-completions", ({ model }) => ({ text: model, error: errors[model] }));
  const fallbacks = [bench.model({ id: "spare" })];
  const takeAsked = () => bench.server.requests.splice(0).map((request) => request.model);
  return Object.assign(bench, { fallbacks, takeAsked });
}

test.each([429, 503, 401, 402, 404])("%i moves on at once, and the primary later returns unaided", async (status) => {
  const errors: Record<string, ScriptedReply["error"]> = { m: { status } };
  await using bench = await startChain(errors);
  const { fallbacks } = bench;
  const failed: string[] = [];
  const reply = await bench.reply({ fallbacks, onFailure: ({ model }) => failed.push(model.ref) });
  expect([reply.model.ref, failed, bench.clock.sleeps]).toEqual(["local/spare", ["local/m"], []]);
  expect(bench.models.troubled()).toEqual([
    { model: "local/m", problem: expect.stringContaining(`${status}`), retryAt: bench.clock.now + 3000 },
  ]);

  errors.m = undefined;
  await bench.reply({ fallbacks });
  bench.clock.now += 3000;
  expect(bench.models.troubled()).toEqual([]);
  await bench.reply({ fallbacks });
  expect(bench.takeAsked()).toEqual(["m", "spare", "spare", "m"]);
});

test("when all fail, retries are bounded and each model's failure is reported in the chain's order", async () => {
  await using bench = await startChain({ m: { status: 503 }, spare: { status: 429 } });
  const outcome = await bench.call({ fallbacks: bench.fallbacks });
  expect(outcome).toMatchObject({ kind: "failed", failures: [{ kind: "transient" }, { kind: "rate" }] });
  expect(bench.takeAsked()).toEqual(["m", "spare", "m", "spare", "m", "spare"]);
  expect(bench.clock.sleeps).toEqual([500, 1000]);
});

test.each([
  [{ "retry-after": "2" }, [2000, 2000], 2000],
  [{ "retry-after-ms": "250", "retry-after": "1" }, [250, 250], 250],
  [{ "retry-after": "40" }, [], 40_000],
  [{ "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }, [], 600_000],
  [{ "retry-after": "soon" }, [500, 1000], 3000],
])("%j gives the waits %j and a cool-down of %i ms", async (headers, sleeps, coolMs) => {
  await using bench = await startChain({ m: { status: 429, headers } });
  await bench.failure();
  expect(bench.clock.sleeps).toEqual(sleeps);
  expect(bench.models.troubled()[0]!.retryAt - bench.clock.now).toBe(coolMs);
});

test("the cool-down grows with each outage, and a success resets it", async () => {
  const errors: Record<string, ScriptedReply["error"]> = { m: { status: 503 } };
  await using bench = await startChain(errors);
  async function outage() {
    await Promise.all([1, 2].map(() => bench.reply({ fallbacks: bench.fallbacks })));
    const coolMs = bench.models.troubled()[0]!.retryAt - bench.clock.now;
    bench.clock.now += coolMs;
    return coolMs;
  }
  expect([await outage(), await outage(), await outage()]).toEqual([3000, 6000, 12_000]);
  errors.m = undefined;
  await bench.reply();
  errors.m = { status: 503 };
  expect(await outage()).toBe(3000);
});

test("a model that is cooling down is still tried, last", async () => {
  const errors: Record<string, ScriptedReply["error"]> = { m: { status: 401 } };
  await using bench = await startChain(errors);
  await bench.failure();
  Object.assign(errors, { m: undefined, spare: { status: 401 } });
  await bench.reply({ fallbacks: bench.fallbacks });
  expect(bench.takeAsked()).toEqual(["m", "spare", "m"]);
});

test("one key's trouble does not bench the model for another key", async () => {
  await using bench = await startChain({ m: { status: 401 } });
  await bench.failure({ model: bench.model({ provider: { apiKey: "another-key" } }) });
  await bench.reply({ fallbacks: bench.fallbacks });
  expect(bench.takeAsked()).toEqual(["m", "m", "spare"]);
});

test.each([400, 413])("%i is about the request: the fallback is tried, and nothing is benched", async (status) => {
  await using bench = await startChain({ m: { status } });
  await bench.reply({ fallbacks: bench.fallbacks });
  expect(bench.takeAsked()).toEqual(["m", "spare"]);
  expect(bench.models.troubled()).toEqual([]);
});

test("an unavailable provider fails without a request", async () => {
  await using bench = await startChain({});
  const failure = await bench.failure({ model: bench.model({ provider: { unavailable: "Set LOCAL_KEY." } }) });
  expect(failure).toMatchObject({ kind: "auth", message: "local/m cannot be used. Set LOCAL_KEY." });
  expect(bench.takeAsked()).toEqual([]);
});

test("a cancel ends the wait for a retry", async () => {
  await using bench = await startChain({ m: { status: 429, headers: { "retry-after": "5" } } });
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onFailure: () => setImmediate(() => cancel.abort("stopped")) };
  const request = { system: "", messages: [user("hi")], tools: [] };
  const calling = createModels().call([bench.model()], request, options);
  const outcome = calling.catch((reason: unknown) => reason);
  await once(cancel.signal, "abort");
  expect(await Promise.race([outcome, nextTurn("still waiting")])).toBe("stopped");
  expect(bench.takeAsked()).toEqual(["m"]);
});
