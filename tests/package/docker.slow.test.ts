// The image and the compose file, without a Docker engine or an image registry.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { consoleAssets, startGateway, WORKING } from "./installed.ts";
import { clone, installNode, launch, QUICK_COMPILE, ROOT, run, skipWithout } from "./programs.ts";

const CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";

/** Stands in for the official image: a minimal Debian with Node 24, which reaches npm as this machine does. */
async function makeBaseImage(buildah: string[], rootfs: string): Promise<void> {
  await run(["debootstrap", "--variant=minbase", "bookworm", rootfs]);
  await installNode("24", join(rootfs, "opt/node"));
  if (existsSync(CERTIFICATES)) copyFileSync(CERTIFICATES, join(rootfs, "opt/node/certificates.crt"));
  const variables = Object.entries({
    ...QUICK_COMPILE,
    PATH: "/opt/node/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    NODE_EXTRA_CA_CERTS: "/opt/node/certificates.crt",
    npm_config_nodedir: "/opt/node",
    npm_config_registry: await run(["npm", "config", "get", "registry"]),
  });
  const container = await run([...buildah, "from", "scratch"]);
  await run([...buildah, "add", container, rootfs, "/"]);
  await run([...buildah, "config", ...variables.flatMap(([name, value]) => ["--env", `${name}=${value}`]), container]);
  await run([...buildah, "commit", "--rm", container, "base"]);
}

function processStatus(pid: number | string, field: string): string {
  return new RegExp(`^${field}:\\s+(\\S+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]!;
}

test("the image builds, answers as an ordinary user, reports its health and stops cleanly", async (context) => {
  skipWithout(context, "git", "buildah", "debootstrap", "micromamba");
  context.skip(process.getuid?.() !== 0, "debootstrap needs root");
  const folder = scratchFolder();
  onTestFinished(() => folder[Symbol.dispose]());
  const storage = ["--root", folder.file("images"), "--runroot", folder.file("run"), "--storage-driver", "vfs"];
  const buildah = ["buildah", ...storage];
  await makeBaseImage(buildah, folder.file("rootfs"));

  // Only Docker's format has a place for the health check.
  const flags = ["--isolation", "chroot", "--format", "docker", "--build-arg", "BASE_IMAGE=localhost/base"];
  const source = await clone(folder.file("source"));
  await run([...buildah, "build", ...flags, "--file", "docker/Dockerfile", "--tag", "switchyard", "."], {
    cwd: source,
  });
  const { config } = JSON.parse(await run([...buildah, "inspect", "--type", "image", "switchyard"])).Docker;
  expect(Object.keys(config.Volumes)).toEqual(["/data"]);

  // buildah gives the container one volume for /data, which all its commands share.
  const container = await run([...buildah, "from", "localhost/switchyard"]);
  const settings = ["--isolation", "chroot", "--env", "SWITCHYARD_PORT=0"];
  const inside = (...command: string[]) => [...buildah, "run", ...settings, container, "--", ...command];
  const health = async () => (await launch(inside(...config.Healthcheck.Test.slice(1))).ended).code;

  expect(await run(inside("ls", "-A", "/data"))).toBe("");
  const readAddress = () => run(inside("cat", "/data/gateway.json"));
  const gateway = await startGateway(inside(...config.Entrypoint, ...config.Cmd), readAddress);
  const init = Number(processStatus(gateway.pid, "PPid"));
  expect([processStatus(init, "Name"), processStatus(gateway.pid, "Uid")]).toEqual(["tini", "10001"]);
  expect(await run(inside("switchyard", "ask", "Hello"))).toMatch(/scripted/);
  expect(await health()).toBe(0);
  expect(await consoleAssets(gateway.url)).toEqual(WORKING.assets);

  process.kill(init, "SIGTERM");
  expect(await gateway.ended).toMatchObject({ code: 0 });
  const kept = (await run(inside("ls", "/data"))).split("\n");
  expect(kept).toContain("switchyard.db");
  expect(kept).not.toContain("gateway.json");
  expect(await health()).toBe(1);
});

const example = readFileSync(join(ROOT, "docker/.env.example"), "utf8");

test.for([
  { name: "no .env", dotenv: undefined, port: 18790, passed: {} },
  { name: "the example .env", dotenv: example, port: 18790, passed: {} },
  {
    name: "a key and a port in .env",
    dotenv: `${example}OPENAI_API_KEY=a-key\nSWITCHYARD_PORT=19000\n`,
    port: 19000,
    passed: { OPENAI_API_KEY: "a-key" },
  },
])("with $name, compose binds every interface and publishes on loopback", async ({ dotenv, port, passed }, context) => {
  skipWithout(context, "docker-compose");
  using folder = scratchFolder();
  mkdirSync(folder.file("docker"));
  copyFileSync(join(ROOT, "docker/compose.yaml"), folder.file("docker/compose.yaml"));
  if (dotenv) writeFileSync(folder.file("docker/.env"), dotenv);

  const command = ["docker-compose", "--file", "docker/compose.yaml", "config", "--format", "json"];
  const service = JSON.parse(await run(command, { cwd: folder.path })).services.switchyard;

  expect(service.build).toEqual({ context: folder.path, dockerfile: "docker/Dockerfile" });
  expect(service.ports).toMatchObject([{ host_ip: "127.0.0.1", published: String(port), target: port }]);
  expect(service.volumes).toMatchObject([{ type: "volume", target: "/data" }]);
  expect(service.environment).toEqual({
    SWITCHYARD_HOME: "/data",
    SWITCHYARD_BIND: "lan",
    SWITCHYARD_PORT: String(port),
    ...passed,
  });
});

test("compose accepts the cluster's file once the database has a password", async (context) => {
  skipWithout(context, "docker-compose");
  using folder = scratchFolder();
  mkdirSync(folder.file("docker"));
  copyFileSync(join(ROOT, "docker/compose.cluster.yaml"), folder.file("docker/compose.yaml"));
  const command = ["docker-compose", "--file", "docker/compose.yaml", "config", "--format", "json"];

  writeFileSync(folder.file("docker/.env"), example);
  await expect(run(command, { cwd: folder.path })).rejects.toThrow(/POSTGRES_PASSWORD/);

  writeFileSync(folder.file("docker/.env"), `${example}POSTGRES_PASSWORD=0a1b2c\n`);
  const { services } = JSON.parse(await run(command, { cwd: folder.path }));
  const SWITCHYARD_STORE_URL = "postgres://switchyard:0a1b2c@postgres:5432/switchyard";
  for (const [name, port] of Object.entries({ "gateway-a": 18790, "gateway-b": 18791 })) {
    expect(services[name]).toMatchObject({
      environment: { SWITCHYARD_STORE_URL, SWITCHYARD_PORT: String(port) },
      ports: [{ host_ip: "127.0.0.1", published: String(port), target: port }],
      depends_on: { postgres: { condition: "service_healthy" } },
    });
  }
});
