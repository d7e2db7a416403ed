// The client against a server that misbehaves in ways that the gateway cannot be made to.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { MAX_FRAME_BYTES } from "@switchyard/protocol";
import { expect, onTestFinished, test, vi } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import { Client } from "./client.ts";

const answer = (socket: WebSocket, id: string) =>
  socket.send(JSON.stringify({ type: "res", id, ok: true, payload: {} }));

async function clientOf(handle: (socket: WebSocket, id: string) => void) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket) =>
    socket.on("message", (data: Buffer) => {
      const { id, method } = JSON.parse(data.toString());
      (method === "connect" ? answer : handle)(socket, id);
    }),
  );
  await once(server, "listening");
  const client = await Client.connect({
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token: "t",
  });
  onTestFinished(() => {
    vi.useRealTimers();
    client.close();
    server.close();
  });
  return client;
}

test("events that overtake a response, or precede the loss of the connection, are kept", async () => {
  const client = await clientOf((socket, id) => {
    socket.send(JSON.stringify({ type: "event", event: "run.started", seq: 7, payload: {} }));
    answer(socket, id);
    socket.close(1001, "stopping");
  });
  const events = client.events()[Symbol.asyncIterator]();
  await client.call("status", {});

  expect((await events.next()).value).toMatchObject({ seq: 7 });
  await expect(events.next()).rejects.toThrow(/lost \(stopping\).*goes on after a restart/);
  await expect(client.call("status", {})).rejects.toThrow("lost");
});

test("a request that is never answered ends at its deadline", async () => {
  const client = await clientOf(() => {});
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const call = client.call("status", {});
  vi.runAllTimers();
  await expect(call).rejects.toThrow("did not answer status within 30 s");
});

test.each(["people.erase", "people.preview", "store.prune"])("%s may take minutes on a large store", async (method) => {
  const client = await clientOf(answer);
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const call = client.request(method, {});
  vi.advanceTimersByTime(30 * 60_000);
  await expect(call).resolves.toEqual({});
});

test("a reply that is not a frame is an error, not a crash", async () => {
  const client = await clientOf((socket) => socket.send("<html>"));
  await expect(client.call("status", {})).rejects.toThrow("not a frame");
});

test("a request that is too large or too deep is refused, and the connection lives on", async () => {
  const client = await clientOf(answer);
  await expect(client.request("status", "x".repeat(MAX_FRAME_BYTES))).rejects.toThrow("limit of 16 MB");
  const deep = JSON.parse("[".repeat(50_000) + "]".repeat(50_000));
  await expect(client.request("status", deep)).rejects.toThrow("more than 100 levels deep");
  await expect(client.call("status", {})).resolves.toEqual({});
});
