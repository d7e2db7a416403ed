// A loopback relay in front of a test's own Postgres, which can go silent as a broken network does.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** `onAnswer` sees what the server sends. */
export async function startRelay(databaseUrl: string, onAnswer: (chunk: Buffer) => void = () => {}) {
  const sockets = new Set<Socket>();
  let isSilent = false;
  const server = createServer({ noDelay: true }, (client) => {
    sockets.add(client.on("error", () => {}));
    if (isSilent) return;
    const upstream = connect({ port: Number(new URL(databaseUrl).port), host: "127.0.0.1", noDelay: true });
    sockets.add(upstream.on("error", () => client.destroy()));
    client.pipe(upstream).on("data", onAnswer).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: Object.assign(new URL(databaseUrl), { port: String((server.address() as AddressInfo).port) }).href,
    /** The connections so far stay open, and never carry anything again. */
    silence() {
      isSilent = true;
      for (const socket of sockets) socket.unpipe().pause();
    },
    /** For new connections. */
    mend: () => void (isSilent = false),
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
    },
  };
}
