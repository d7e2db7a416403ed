// Adds a forecast's set to the folder of an export.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { errorMessage } from "@switchyard/protocol";
import { callGateway } from "../client.ts";
import { CommandError } from "../exit.ts";

export async function exportForecast(id: number, folder: string): Promise<void> {
  if (!(await callGateway("rounds.get", { id })).forecast) return;
  const forecast = await callGateway("rounds.forecast", { id });
  const path = resolve(folder, "forecast.json");
  try {
    writeFileSync(path, `${JSON.stringify(forecast, null, 2)}\n`, { mode: 0o600 });
  } catch (error) {
    throw new CommandError(`The export lacks ${path}: ${errorMessage(error)}. Export again, into another folder.`);
  }
}
