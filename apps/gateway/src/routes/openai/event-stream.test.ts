import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "vitest";
import { EventStream } from "./event-stream.ts";

test("a stream with nothing to say sends comments until it ends", async () => {
  let events: EventStream | undefined;
  await using server = createServer((_request, response) => {
    events = new EventStream(response, 1);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  // The headers leave with the first comment.
  const response = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  events!.end();

  expect(await response.text()).toMatch(/^(: working\n\n)+data: \[DONE\]\n\n$/);
});
