// What every way of installing must end in.
import { readFile } from "node:fs/promises";
import { eventually, scratchFolder } from "@switchyard/testkit";
import { expect, onTestFinished } from "vitest";
import { launch, type Options, run } from "./programs.ts";

/** Starts a gateway, and waits until `readAddress` gives the text of its gateway.json. */
export async function startGateway(command: string[], readAddress: () => Promise<string>, options?: Options) {
  const gateway = launch(command, options);
  let pid = gateway.child.pid!;
  onTestFinished(() => {
    if (gateway.child.exitCode === null && gateway.child.signalCode === null) process.kill(pid, "SIGKILL");
  });
  const recordedAddress = () => {
    if (gateway.child.exitCode !== null) throw new Error(`The gateway ended:\n${gateway.output.stderr}`);
    return readAddress().catch(() => undefined);
  };
  const address = JSON.parse(await eventually("the gateway to start", recordedAddress, 80_000));
  // Under npx or buildah the gateway is not the process that was launched, and would outlive it.
  pid = address.pid;
  return { ...gateway, pid, url: address.url as string };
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
  const readAddress = () => readFile(home.file("gateway.json"), "utf8");
  const gateway = await startGateway([...switchyard, "start"], readAddress, options);
  const answer = await run([...switchyard, "ask", "Hello"], options);
  const assets = await consoleAssets(gateway.url);
  process.kill(gateway.pid, "SIGTERM");
  return { answer, assets, exitStatus: (await gateway.ended).code };
}
