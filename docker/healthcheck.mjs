// Asks /healthz, not /readyz: restarting the container would not end a chat platform's outage.
import { readFileSync } from "node:fs";
import { join } from "node:path";

try {
  // The gateway records where it listens, so this follows any change of port.
  const { url } = JSON.parse(readFileSync(join(process.env.SWITCHYARD_HOME, "gateway.json"), "utf8"));
  const { ok, status } = await fetch(new URL("/healthz", url));
  if (!ok) throw new Error(`/healthz answered ${status}`);
} catch (error) {
  console.error(`The gateway does not answer: ${error.cause?.message ?? error.message}`);
  process.exitCode = 1;
}
