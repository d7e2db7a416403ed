// Checks a task's answer against the JSON Schema that its parent gave.
import { runInNewContext } from "node:vm";
import { ToolError } from "@switchyard/agent";
import { clip, errorMessage, MAX_NESTING, nestsTooDeep } from "@switchyard/protocol";
import type { ValidateFunction } from "ajv";

const MAX_SCHEMA_CHARS = 20_000;
const MAX_FAULTS = 10;
/** A schema's patterns come from a model, and one can take years to match. */
const MAX_CHECK_MS = 1000;
const OPTIONS = { allErrors: true, strict: false, logger: false, validateFormats: false } as const;

type Schema = Record<string, unknown>;

/** Gives what is wrong with the value, if anything. Throws a `ToolError` for a schema that cannot be used. */
export type SchemaChecker = (schema: Schema, value: unknown) => string | undefined;

/** Once loaded, it can be used inside a transaction. */
export async function loadSchemaChecker(): Promise<SchemaChecker> {
  const { Ajv } = (await import("ajv")).default;
  const { Ajv2020 } = (await import("ajv/dist/2020.js")).default;
  return ({ $schema: dialect, $async: _async, ...schema }, value) => {
    const text = JSON.stringify(schema);
    const isNew = typeof dialect === "string" ? dialect.includes("2020") : text.includes("prefixItems");
    let validate: ValidateFunction;
    try {
      if (text.length > MAX_SCHEMA_CHARS) throw new Error(`it has over ${MAX_SCHEMA_CHARS} characters`);
      validate = (isNew ? new Ajv2020(OPTIONS) : new Ajv(OPTIONS)).compile(schema);
    } catch (error) {
      throw new ToolError(`The outputSchema is not a usable JSON Schema: ${errorMessage(error)}. Nothing was started.`);
    }
    return faultsOf(validate, value);
  };
}

/** Throws a `ToolError` for a schema that cannot be used. */
export async function compileSchema(schema: Schema): Promise<void> {
  (await loadSchemaChecker())(schema, null);
}

/** What is wrong with the answer, if anything. */
export async function schemaFaults(schema: Schema, answer: string): Promise<string | undefined> {
  const parsed = jsonIn(answer);
  if (parsed) return (await loadSchemaChecker())(schema, parsed.value);
  return `it is not JSON, or nests more than ${MAX_NESTING} levels deep`;
}

function faultsOf(validate: ValidateFunction, value: unknown): string | undefined {
  try {
    if (runInNewContext("check()", { check: () => validate(value) }, { timeout: MAX_CHECK_MS })) return undefined;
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
  // What looks like a fence may be inside one of the JSON's own strings.
  const parts = bracketed.includes("```") ? [bracketed, fenced ?? ""] : [fenced ?? "", bracketed];
  for (const candidate of [answer, ...parts]) {
    try {
      const value: unknown = JSON.parse(candidate);
      return nestsTooDeep(value) ? undefined : { value };
    } catch {
      // The next reading may do.
    }
  }
  return undefined;
}
