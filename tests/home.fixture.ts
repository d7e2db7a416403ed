// What a scenario sets up in a home: its configuration and its files.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ConfigEdit, eventually, type Yard } from "@switchyard/testkit";

/** Adds agents beside `main`, each with a model of its own name, so that a request tells who is asking. */
export const withAgents =
  (agents: Record<string, Record<string, unknown>>): ConfigEdit =>
  (config) => {
    const { main = {}, ...others } = agents;
    const list = Object.entries(others).map(([id, agent]) => ({ id, model: `stub/${id}`, ...agent }));
    config.agents.list = [{ id: "main", default: true, ...main }, ...list];
    config.models.providers.stub.models.push(...list.map(({ id }) => ({ id })));
  };

export const bindUser = (agentId: string, id: number) => ({
  agentId,
  match: { channel: "telegram", peer: { kind: "direct", id: String(id) } },
});

/** Saves an edit, and waits until the gateway has applied it. */
export async function reconfigure(yard: Yard, edit: ConfigEdit) {
  const applied = () => yard.log().split("The configuration was applied").length;
  const before = applied();
  yard.configure(edit);
  await eventually("the configuration to be applied", () => applied() > before);
}

export function put(folder: string, path: string, content: string | Buffer) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

export const PIXEL_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
