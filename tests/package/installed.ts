// What every way of installing must end in.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, scratchFolder } from "@switchyard/testkit";
import { expect, onTestFinished } from "vitest";
import { launch, type Options, run } from "./programs.ts";

/** Starts a gateway and waits until it has recorded its address in `home`. */
export async function startGateway(command: string[], home: string, options?: Options) {
  const gateway = launch(command, options);
  onTestFinished(() => void gateway.child.kill("SIGTERM"));
  const addressFile = join(home, "gateway.json");
  const isUp = () => {
    if (gateway.child.exitCode !== null) throw new Error(`The gateway ended:\n${gateway.output.stderr}`);
    return existsSync(addressFile);
  };
  await eventually("the gateway to start", isUp, 80_000);
  const { url, pid } = JSON.parse(readFileSync(addressFile, "utf8")) as { url: string; pid: number };
  return { ...gateway, url, pid };
}

export async function expectConsole(url: string): Promise<void> {
  const page = await (await fetch(url)).text();
  const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => new URL(path!, url));
  expect(assets.length).toBeGreaterThan(0);
  for (const asset of assets) {
    const response = await fetch(asset);
    await response.arrayBuffer();
    expect([response.status, response.headers.get("content-type")]).toEqual([
      200,
      expect.stringMatching(/javascript|css/),
    ]);
  }
}

/** From an empty home, the command starts, answers through the demo model, serves the console and stops. */
export async function expectToWork(switchyard: string[], { cwd, env }: Options = {}): Promise<void> {
  using home = scratchFolder();
  const options = { cwd: cwd ?? home.path, env: { ...env, SWITCHYARD_HOME: home.path, SWITCHYARD_PORT: "0" } };
  const gateway = await startGateway([...switchyard, "start"], home.path, options);

  expect(await run([...switchyard, "ask", "Hello"], options)).toMatch(/scripted/);
  await expectConsole(gateway.url);

  process.kill(gateway.pid, "SIGTERM");
  expect(await gateway.ended).toMatchObject({ code: 0 });
}
