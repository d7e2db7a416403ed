// How the command line finds the running gateway.
import { rmSync } from "node:fs";
import * as z from "zod";
import { readTextFile, replacePrivateFile } from "./files.ts";
import { homePaths } from "./home.ts";

const gatewayAddressSchema = z.object({ pid: z.number(), url: z.string(), token: z.string() });
export type GatewayAddress = z.infer<typeof gatewayAddressSchema>;

export function writeGatewayAddress(home: string, address: GatewayAddress): void {
  replacePrivateFile(homePaths(home).address, `${JSON.stringify(address)}\n`);
}

/** A gateway that was killed leaves its address behind, so only connecting shows that it runs. */
export function readGatewayAddress(home: string): GatewayAddress | undefined {
  const file = homePaths(home).address;
  const content = readTextFile(file);
  if (content.kind === "missing") return undefined;
  if (content.kind === "unreadable") throw new Error(`${file}: ${content.message} ${content.remedy}`);
  try {
    return gatewayAddressSchema.parse(JSON.parse(content.text));
  } catch {
    throw new Error(`${file} is damaged. Restart the gateway, which writes it anew.`);
  }
}

export function removeGatewayAddress(home: string): void {
  rmSync(homePaths(home).address, { force: true });
}
