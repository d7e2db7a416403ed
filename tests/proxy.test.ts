import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { scratchFolder, serve, startYard } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { answer } from "./scripts.ts";

const portOf = (url: string) => Number(new URL(url).port);

function splice(client: Socket, port: number) {
  pipeline(client, connect(port, "127.0.0.1"), client, () => {});
}

function makeCertificate(key: string, cert: string) {
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", key];
  execFileSync("openssl", ["req", "-x509", "-days", "1", ...newKey, ...subject, "-out", cert], { stdio: "ignore" });
}

function hasOpenssl() {
  try {
    return execFileSync("openssl", ["version"]).length > 0;
  } catch {
    return false;
  }
}

test.skipIf(!hasOpenssl()).each([
  { exempt: [], proxied: ["model", "telegram"] },
  { exempt: ["model"], proxied: ["telegram"] },
  { exempt: ["telegram"], proxied: ["model"] },
])("HTTPS_PROXY carries $proxied when NO_PROXY names $exempt (needs openssl)", async ({ exempt, proxied }) => {
  using folder = scratchFolder();
  const [key, cert] = [folder.file("key.pem"), folder.file("cert.pem")];
  makeCertificate(key, cert);
  await using yard = await startYard({ start: false, script: answer });

  const hosts: Record<string, string> = {};
  for (const [name, url] of Object.entries({ model: yard.model.url, telegram: yard.telegram.url })) {
    const front = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) =>
      splice(client, portOf(url)),
    );
    await once(front.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void front.close());
    hosts[name] = `localhost:${(front.address() as AddressInfo).port}`;
  }

  const tunnels = new Set<string>();
  const proxy = await serve((_request, _body, response) => void response.writeHead(400).end());
  onTestFinished(() => proxy.close());
  proxy.server.on("connect", ({ url }, client: Socket) => {
    tunnels.add(url!);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    splice(client, portOf(`https://${url}`));
  });

  yard.configure((config) => {
    config.models.providers.stub.baseUrl = `https://${hosts.model}/v1`;
    config.channels.telegram.apiRoot = `https://${hosts.telegram}`;
  });
  const noProxy = exempt.map((name) => hosts[name]).join();
  Object.assign(yard.env, { HTTPS_PROXY: proxy.url, NO_PROXY: noProxy, NODE_EXTRA_CA_CERTS: cert });
  await yard.start();
  yard.user(1).says("hello");
  await yard.user(1).sees("re: hello");

  expect(tunnels).toEqual(new Set(proxied.map((name) => hosts[name])));
});
