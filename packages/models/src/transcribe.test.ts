import { eventually } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { KEY, startBench } from "./model.fixture.ts";

const VOICE = { name: "file_7.oga", mediaType: "audio/ogg", bytes: Buffer.of(0x4f, 0x67, 0, 0xff) };
const { signal } = new AbortController();
const never = () => new Promise<string>(() => {});

test.each([
  ["file_7.oga", "application/octet-stream", "audio.ogg"],
  ["voice", "audio/ogg; codecs=opus", "audio.ogg"],
  ["Call with Ada.MP3", "audio/ogg", "audio.mp3"],
  ["clip.bin", "audio/mp4", "audio.m4a"],
])("%s (%s) is transcribed as %s", async (name, mediaType, fileName) => {
  await using bench = await startBench("openai-responses");
  bench.server.transcribe = () => " Platform 4.\n";
  expect(await bench.models.transcribe(bench.model(), { ...VOICE, name, mediaType }, signal)).toBe("Platform 4.");
  expect(bench.server.transcriptions).toEqual([{ model: "m", fileName, bytes: VOICE.bytes }]);
});

test.each([
  [{ status: 401, message: `Bad key ${KEY}` }, "did not accept the API key (401 Bad key ***)"],
  [{ status: 400 }, "Send the recording as"],
  [{ status: 413 }, "Send a shorter recording"],
  [{ status: 503 }, "had a server error"],
  [{ status: 200, body: "<html>" }, "something other than a transcript"],
])("the error %j is explained after one try", async (error, explanation) => {
  await using bench = await startBench("openai-completions");
  bench.server.transcribe = () => ({ error });
  await expect(bench.models.transcribe(bench.model(), VOICE, signal)).rejects.toThrow(explanation);
  expect(bench.server.transcriptions).toHaveLength(1);
});

test.each([
  [{ api: "anthropic-messages" as const }, "takes no audio"],
  [{ unavailable: "Set OPENAI_API_KEY." }, "Set OPENAI_API_KEY."],
  [{ apiKey: `${KEY}\n` }, "line break"],
])("a provider with %j gets no request", async (provider, explanation) => {
  await using bench = await startBench("openai-completions");
  await expect(bench.models.transcribe(bench.model({ provider }), VOICE, signal)).rejects.toThrow(explanation);
  expect(bench.server.transcriptions).toEqual([]);
});

test("a silent server meets the deadline", async () => {
  await using bench = await startBench("openai-completions");
  bench.server.transcribe = never;
  const model = bench.model({ provider: { timeoutSeconds: 0.05 } });
  await expect(bench.models.transcribe(model, VOICE, signal)).rejects.toThrow("timed out");
});

test("cancelling rejects with the caller's reason", async () => {
  await using bench = await startBench("openai-completions");
  bench.server.transcribe = never;
  const caller = new AbortController();
  const transcript = bench.models.transcribe(bench.model(), VOICE, caller.signal);
  await eventually("the upload", () => bench.server.transcriptions.length > 0);
  caller.abort(new Error("stopping"));
  await expect(transcript).rejects.toBe(caller.signal.reason);
});
