import type { Engine } from "./engine/pass.ts";
import type { Library } from "./files/library.ts";

/** What starting and controlling workflows takes. It is loaded on first use, and outside a transaction. */
export interface Desk {
  engine: Engine;
  /** Reads the files afresh. */
  library(): Library;
}

export async function loadDesk(engine: () => Promise<Engine>): Promise<Desk> {
  const { Library } = await import("./files/library.ts");
  const loaded = await engine();
  return { engine: loaded, library: () => new Library(loaded) };
}
