import type { Services } from "@switchyard/runtime";
import type { Engine } from "./engine/pass.ts";
import { lazyEngine } from "./feature.ts";
import type { Library } from "./files/library.ts";

/** What starting and controlling workflows takes. */
export interface Desk {
  engine: Engine;
  /** Reads the files afresh. */
  library(): Library;
}

/** The first call loads code, and so must come before a transaction. */
export function lazyDesk(services: Services, engine = lazyEngine(services)): () => Promise<Desk> {
  let desk: Promise<Desk> | undefined;
  return () => {
    desk ??= loadDesk(engine);
    return desk;
  };
}

async function loadDesk(engine: () => Promise<Engine>): Promise<Desk> {
  const { Library } = await import("./files/library.ts");
  const loaded = await engine();
  return { engine: loaded, library: () => new Library(loaded) };
}
