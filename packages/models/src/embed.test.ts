import { expect, test } from "vitest";
import { KEY, startBench } from "./model.fixture.ts";

const { signal } = new AbortController();

test("each text gets its vector, in whatever order the server lists them", async () => {
  await using bench = await startBench("openai-completions");
  const data = [1, 0].map((index) => ({ index, embedding: [index, 0.5] }));
  bench.server.embed = () => ({ error: { status: 200, body: { data } } });
  const vectors = await bench.models.embed(bench.model(), ["a", "b"], signal);
  expect(vectors).toEqual([Float32Array.of(0, 0.5), Float32Array.of(1, 0.5)]);
  expect(bench.server.embeddings).toEqual([{ model: "m", texts: ["a", "b"] }]);
});

test.each([
  [{ error: { status: 401, message: `Bad key ${KEY}` } }, "did not accept the API key (401 Bad key ***)"],
  [{ error: { status: 400 } }, "is an embedding model"],
  [[[1]], "one vector for each text"],
  [[[1], [1, 2]], "one vector for each text"],
])("the answer %j is explained after one try", async (reply, explanation) => {
  await using bench = await startBench("openai-completions");
  bench.server.embed = () => reply;
  await expect(bench.models.embed(bench.model(), ["a", "b"], signal)).rejects.toThrow(explanation);
  expect(bench.server.embeddings).toHaveLength(1);
});
