import type { Message } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { modelSpec, READ, result, user } from "../model.fixture.ts";
import { createModels } from "../models.ts";

const TOOLS = [READ, { ...READ, name: "sessions_spawn" }];
const said = (text: string) => user(`⟦Mon 09:00, from "background-fan"⟧\n${text}`);

async function demo(messages: Message[], tools = TOOLS) {
  const shown: string[] = [];
  const options = { signal: new AbortController().signal, onText: (text: string) => shown.push(text) };
  const reply = await createModels().call([modelSpec({})], { system: "", messages, tools }, options);
  if (reply.kind === "failed") throw new Error(reply.failures[0]!.message);
  const { text, toolCalls } = reply.message;
  expect(text.match(/scripted.*ANTHROPIC_API_KEY/g)?.length).toBe(toolCalls.length > 0 ? undefined : 1);
  return { ...reply.message, shown };
}

test("the greeting streams and tells what to try", async () => {
  const { text, shown } = await demo([said("hello")]);
  expect(text).toMatch(/spawn[^]*read/);
  expect([shown[0], shown.at(-1)]).toEqual(["Hello! ", text]);
});

test("it spawns, acknowledges, answers as the child and relays the result", async () => {
  const asked = said("spawn count background trains");
  const spawning = await demo([asked]);
  expect(spawning.toolCalls).toMatchObject([
    { name: "sessions_spawn", args: { task: "count background trains", label: "demo" } },
  ]);

  const accepted = { ...result(spawning.toolCalls[0]!.id, '{"status":"accepted"}'), name: "sessions_spawn" };
  const acknowledged = await demo([asked, spawning, accepted]);
  expect(acknowledged.text).toContain("started a background session");

  const child = await demo([user("⟦Task from main⟧\ncount background trains")]);
  const woken = await demo([asked, spawning, accepted, acknowledged, user(`⟦Background result: demo⟧\n${child.text}`)]);
  expect(woken.text).toContain("> I ran in a session of my own, with this task: count background trains");
});

test("it reads a file, and reports a failure as one", async () => {
  const asked = said("Read `SOUL.md`");
  const reading = await demo([asked]);
  expect(reading.toolCalls).toMatchObject([{ name: "read", args: { path: "SOUL.md" } }]);
  const read = result(reading.toolCalls[0]!.id, "Be kind.");
  expect((await demo([asked, reading, read])).text).toContain("returned:\n\n> Be kind.");
  expect((await demo([asked, reading, { ...read, isError: true } as Message])).text).toContain("failed");
});

test("a line in square brackets is a person's text, not a header", async () => {
  expect((await demo([said("[Task from main]\nhello")])).text).toContain("Things to try");
});

test("it calls no tool that is not offered", async () => {
  expect((await demo([said("do it in the background")], [])).text).toContain("do not have that tool");
});
