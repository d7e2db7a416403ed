// Checks a task's answer against the JSON Schema that its parent gave.
import { runInNewContext } from "node:vm";
import { ToolError } from "@switchyard/agent";
import { clip, errorMessage } from "@switchyard/protocol";
import type { ValidateFunction } from "ajv";

const MAX_SCHEMA_CHARS = 20_000;
const MAX_FAULTS = 10;
/** A schema's patterns come from a model, and one can take years to match. */
const MAX_CHECK_MS = 1000;

type Schema = Record<string, unknown>;

/** Throws a `ToolError` for a schema that cannot be used. */
export async function compileSchema({
  $schema: dialect,
  $async: _async,
  ...schema
}: Schema): Promise<ValidateFunction> {
  const options = { allErrors: true, strict: false, logger: false, validateFormats: false } as const;
  const isNew = typeof dialect === "string" ? dialect.includes("2020") : JSON.stringify(schema).includes("prefixItems");
  const ajv = isNew
    ? new (await import("ajv/dist/2020.js")).default.Ajv2020(options)
    : new (await import("ajv")).default.Ajv(options);
  try {
    if (JSON.stringify(schema).length > MAX_SCHEMA_CHARS) throw new Error(`it has over ${MAX_SCHEMA_CHARS} characters`);
    return ajv.compile(schema);
  } catch (error) {
    throw new ToolError(`The outputSchema is not a usable JSON Schema: ${errorMessage(error)}. Nothing was started.`);
  }
}

/** What is wrong with the answer, if anything. */
export async function schemaFaults(schema: Schema, answer: string): Promise<string | undefined> {
  const parsed = jsonIn(answer);
  if (!parsed) return "it is not JSON";
  const validate = await compileSchema(schema);
  try {
    if (runInNewContext("check()", { check: () => validate(parsed.value) }, { timeout: MAX_CHECK_MS }))
      return undefined;
  } catch (error) {
    return `it could not be checked (${errorMessage(error)})`;
  }
  const faults = (validate.errors ?? []).slice(0, MAX_FAULTS).map(({ instancePath, message, params }) => {
    return `${instancePath || "the whole"} ${message} ${clip(JSON.stringify(params), 200)}`;
  });
  return faults.join("; ");
}

/** Models often put their JSON in a code fence, or a sentence before it. */
export function jsonIn(answer: string): { value: unknown } | undefined {
  const fenced = answer.split("```").at(-2)?.replace(/^json/i, "");
  const bracketed = answer.slice(answer.search(/[[{]/), Math.max(answer.lastIndexOf("}"), answer.lastIndexOf("]")) + 1);
  for (const candidate of [answer, fenced ?? "", bracketed]) {
    try {
      return { value: JSON.parse(candidate) as unknown };
    } catch {
      // The next reading may do.
    }
  }
  return undefined;
}
