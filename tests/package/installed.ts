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

/** The kinds of file that the gateway serves for the scripts and styles which the console's page names. */
export async function consoleAssets(url: string): Promise<string[]> {
  const page = await (await fetch(url)).text();
  const kinds = new Set<string>();
  for (const [, path] of page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)) {
    const response = await fetch(new URL(path!, url));
    const { type } = await response.blob();
    kinds.add(response.ok ? (/javascript|css/.exec(type)?.[0] ?? type) : `${response.status} for ${path}`);
  }
  return [...kinds].sort();
}

export const WORKING = { answer: expect.stringContaining("scripted"), assets: ["css", "javascript"], exitStatus: 0 };

/** Starts the command on an empty home, asks the demo model, loads the console and sends SIGTERM. */
export async function tryOut(switchyard: string[], { cwd, env }: Options = {}) {
  using home = scratchFolder();
  const options = { cwd: cwd ?? home.path, env: { ...env, SWITCHYARD_HOME: home.path, SWITCHYARD_PORT: "0" } };
  const gateway = await startGateway([...switchyard, "start"], home.path, options);
  const answer = await run([...switchyard, "ask", "Hello"], options);
  const assets = await consoleAssets(gateway.url);
  process.kill(gateway.pid, "SIGTERM");
  return { answer, assets, exitStatus: (await gateway.ended).code };
}
