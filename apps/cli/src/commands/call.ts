import { errorMessage, MAX_FRAME_BYTES, methods } from "@switchyard/protocol";
import type { Command } from "commander";
import { withGateway } from "../client.ts";
import { CommandError, EXIT } from "../exit.ts";
import { examples, section } from "../help.ts";
import { argumentOrInput } from "../input.ts";
import { printJson, table } from "../output.ts";
import { parseTypedJson } from "../typed-json.ts";

export function define(command: Command): void {
  command
    .argument("<method>", "one of the methods below")
    .argument("[json]", "its parameters, or - to read them from standard input", "{}")
    .option("--json", "changes nothing: the result is always JSON")
    .addHelpText("after", methodList)
    .addHelpText("after", examples("switchyard call status", `switchyard call runs.list '{"status":"running"}'`))
    .action(async (method: string, json: string) => {
      const params = parseParams(await argumentOrInput(json, MAX_FRAME_BYTES));
      printJson((await withGateway((client) => client.request(method, params))) ?? null);
    });
}

function methodList(): string {
  const callable = Object.entries(methods).filter(([name]) => name !== "connect");
  const lines = table(callable.map(([name, { summary }]) => [name, summary]));
  return section("Methods", lines);
}

function parseParams(json: string): unknown {
  try {
    return parseTypedJson(json);
  } catch (error) {
    const remedy = `Put them in single quotes, as in '{"limit":5}'.`;
    throw new CommandError(`The parameters are not JSON: ${errorMessage(error)}. ${remedy}`, EXIT.usage);
  }
}
