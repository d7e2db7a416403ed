// Writes a round into a folder. state.json comes last, so a folder that has it is whole.
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorCode, errorMessage, type MethodResult } from "@switchyard/protocol";
import { type Client, withGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import type { JsonOption } from "../flags.ts";
import { print, printJson } from "../output.ts";
import { PAGE_SIZE } from "../paging.ts";

type Snapshot = MethodResult<"roundExport.begin">;

const ENTRIES = ["events.jsonl", "deliveries.jsonl", "receipts", "agents", "forecast.json", "state.json"];
const PRIVATE_FILE = { mode: 0o600 };

export async function exportRound(id: number, path: string, { json }: JsonOption): Promise<void> {
  const folder = resolve(path);
  try {
    if (existsSync(folder) && readdirSync(folder).length > 0) {
      throw new CommandError(`${folder} is not empty. Name a new or empty folder.`, EXIT.usage);
    }
    const { phase, messageCount } = await withGateway(async (client) => {
      const snapshot = await client.call("roundExport.begin", { id });
      await writeAll(client, id, snapshot, folder).catch((error: unknown) => {
        for (const entry of ENTRIES) rmSync(join(folder, entry), { recursive: true, force: true });
        throw error;
      });
      return snapshot.state;
    });
    if (json) printJson({ id, folder, phase, messageCount });
    else print(`Wrote round ${id} (${phase}, messages: ${messageCount}) to ${folder}`);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    throw new CommandError(`Could not write to ${folder}: ${errorMessage(error)}. Name another folder.`);
  }
}

async function writeAll(client: Client, id: number, snapshot: Snapshot, folder: string): Promise<void> {
  const { agents, forecast, upTo, state, ...standing } = snapshot;
  const append = (file: string, items: readonly object[]): void =>
    appendFileSync(join(folder, file), items.map((item) => `${JSON.stringify(item)}\n`).join(""), PRIVATE_FILE);
  const write = (file: string, value: object): void =>
    writeFileSync(join(folder, file), `${JSON.stringify(value, null, 2)}\n`, PRIVATE_FILE);
  for (const name of ["receipts", "agents"]) mkdirSync(join(folder, name), { recursive: true });

  const page = { id, limit: PAGE_SIZE };
  await eachPage(
    (after) => client.call("roundExport.events", { ...page, after, upTo: upTo.events }),
    (events) => append("events.jsonl", events),
  );
  await eachPage(
    (after) => client.call("roundExport.deliveries", { ...page, after, upTo: upTo.deliveries }),
    (events) => {
      append("deliveries.jsonl", events);
      const receipts = events.filter(({ kind }) => kind === "stored" || kind === "confirmed");
      for (const { name } of agents) {
        const own = receipts.filter(({ recipient }) => recipient === name);
        append(join("receipts", `${name}.jsonl`), own);
      }
    },
  );
  for (const agent of agents) write(join("agents", `${agent.name}.json`), agent);
  if (forecast) write("forecast.json", forecast);
  write("state.json", { id, ...state, ...standing });
}

async function eachPage<Item extends { seq: number }>(
  fetchAfter: (seq: number | undefined) => Promise<Item[]>,
  use: (items: Item[]) => void,
): Promise<void> {
  let items: Item[] = [];
  do {
    items = await fetchAfter(items.at(-1)?.seq);
    use(items);
  } while (items.length === PAGE_SIZE);
}
