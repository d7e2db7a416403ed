// In a file of its own, because the SDK must not have been loaded yet.
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, test } from "vitest";

test("REST uses the dispatcher that was set before the SDK was loaded", async () => {
  const paths = [];
  const dispatcher = new Agent().compose((dispatch) => (options, handler) => {
    paths.push(options.path);
    return dispatch(options, handler);
  });
  setGlobalDispatcher(dispatcher);
  const { addressOf, startBench } = await import("./bench.fixture.ts");
  await using bench = await startBench();
  const { id } = bench.discord.group.channel;
  await bench.channel.showTyping(addressOf(id), new AbortController().signal);

  expect(getGlobalDispatcher()).toBe(dispatcher);
  expect(paths).toEqual([`/api/v10/channels/${id}/typing`]);
});
