// Loaded into the gateway ahead of its own code. On a signal, it writes down what survives a full collection.
import { renameSync, writeFileSync } from "node:fs";

process.on("SIGUSR2", () => {
  globalThis.gc();
  const heapMb = process.memoryUsage().heapUsed / 2 ** 20;
  writeFileSync("heap.draft", JSON.stringify({ heapMb, handles: process.getActiveResourcesInfo().length }));
  renameSync("heap.draft", "heap.json");
});
