// By default V8 lets the heap grow to four times what is in use before it collects. With thousands of open model
// calls, that slack is most of the gateway's memory.
import type { Config } from "@switchyard/config";

const MANY_SLOTS = 200;
const GROWTH_PERCENT = 20;

/** Only with many slots, since a changed flag also makes Node compile its own modules afresh. */
export async function tightenHeapFor({ maxConcurrent: { chat, children, unattended } }: Config): Promise<void> {
  if (chat + children + unattended < MANY_SLOTS) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
}
