// The schema in the form that editors read.
import * as z from "zod";
import { configSchema } from "./config.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

export function renderJsonSchema(): string {
  const schema = z.toJSONSchema(configSchema, {
    target: "draft-7",
    io: "input",
    override: ({ jsonSchema }) => widen(jsonSchema),
  });
  const reference = { type: "string", pattern: "\\$\\{\\w+\\}" };
  return `${JSON.stringify({ title: "Switchyard configuration", ...schema, definitions: { reference } }, null, 2)}\n`;
}

/** Lets an editor accept what the loader does: ids written as numbers, variables anywhere, and empty sections. */
function widen(schema: JsonSchema): void {
  const { type, description, isTemplate: _, ...rest } = schema;
  if (typeof type !== "string") return;
  for (const key of Object.keys(schema)) delete schema[key];

  if (type === "object" || type === "array") {
    Object.assign(schema, { description, type: [type, "null"], ...rest });
  } else if (type === "string" && !rest.enum) {
    Object.assign(schema, { description, type: ["string", "number"], ...rest });
  } else {
    Object.assign(schema, { description, anyOf: [{ type, ...rest }, { $ref: "#/definitions/reference" }] });
  }
}
