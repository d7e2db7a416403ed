// Renders docs/protocol.md from the declarations. Only its test imports this.
import * as z from "zod";
import { passingEvents, storedEvents } from "./events.ts";
import { type MethodDeclaration, methods } from "./methods/index.ts";
import { auditEntrySchema, logLineSchema } from "./records.ts";
import { runDetailSchema } from "./run.ts";
import { accountStatusSchema, configStatusSchema, diagnosticSchema } from "./status.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Side = "input" | "output";

/** These recur, so the page spells each out once and links to it. */
const RECORDS: Record<string, z.ZodType> = {
  Account: accountStatusSchema,
  AuditEntry: auditEntrySchema,
  ConfigStatus: configStatusSchema,
  Diagnostic: diagnosticSchema,
  LogLine: logLineSchema,
  Run: runDetailSchema,
};

const INTRODUCTION = `# Protocol reference

Every method and event of the admin socket. [Admin](admin.md) explains how to connect.

This page is generated from \`packages/protocol\`. To renew it, run \`npx vitest run packages/protocol --update\`.

A \`read\` method takes either token. The others need the admin token, and a \`change\` is audited. A field marked \`?\` may be
absent, and \`a[].b\` is a field of each item of \`a\`. Times are milliseconds since 1970.`;

export function renderReferencePage(): string {
  const declared: [string, MethodDeclaration][] = Object.entries(methods);
  const index = declared.map(([name, { access, summary }]) => [`[\`${name}\`](#${anchor(name)})`, access, summary]);
  const blocks = [
    INTRODUCTION,
    "## Methods",
    table(["Method", "Access", "Does"], index),
    ...declared.flatMap(([name, method]) => renderMethod(name, method)),
    "## Stored events",
    "A client that reconnects with its last `seq` gets those that it missed.",
    ...Object.entries(storedEvents).flatMap(([name, schema]) => renderEvent(name, schema)),
    "## Passing events",
    "These are not stored, so a client that is away misses them. Each carries the `seq` of the last stored event.",
    ...Object.entries(passingEvents).flatMap(([name, schema]) => renderEvent(name, schema)),
    "## Records",
    ...Object.entries(RECORDS).flatMap(([name, schema]) => [
      `### ${name}`,
      table(["Field", "Type", "Notes"], rowsOf(toJson(schema, "output"), "")),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function renderMethod(name: string, { summary, access, unaudited, params, result }: MethodDeclaration): string[] {
  const leftOut = unaudited ? ` The audit trail leaves out ${unaudited.map(code).join(", ")}.` : "";
  return [
    `### \`${name}\``,
    summary,
    `Access: ${access}.${leftOut}`,
    ...renderValue("Parameters", toJson(params, "input")),
    ...renderValue("Result", toJson(result, "output")),
  ];
}

function renderEvent(name: string, schema: z.ZodType): string[] {
  const meaning = schema.description ? [schema.description] : [];
  return [`### \`${name}\``, ...meaning, ...renderValue("Payload", toJson(schema, "output"))];
}

function renderValue(label: string, schema: JsonSchema): string[] {
  const rows = fieldsUnder(itemOf(schema) ?? schema, "");
  if (rows.length === 0) return [`${label}: ${typeOf(schema)}.`];
  return [table([itemOf(schema) ? `${label}: a list of` : label, "Type", "Notes"], rows)];
}

function rowsOf({ properties = {}, required = [] }: JsonSchema, prefix: string): string[][] {
  return Object.entries(properties).flatMap(([name, field]) => {
    if (typeof field === "boolean") return [];
    const path = prefix + name;
    const item = itemOf(field);
    const row = [code(required.includes(name) ? path : `${path}?`), typeOf(field), notesOf(field)];
    return [row, ...(item ? fieldsUnder(item, `${path}[].`) : fieldsUnder(field, `${path}.`))];
  });
}

function fieldsUnder(schema: JsonSchema, prefix: string): string[][] {
  if (recordOf(schema)) return [];
  return schema.anyOf ? schema.anyOf.flatMap((option) => fieldsUnder(option, prefix)) : rowsOf(schema, prefix);
}

function typeOf(schema: JsonSchema): string {
  const record = recordOf(schema);
  const item = itemOf(schema);
  if (record) return `[${record}](#${anchor(record)})`;
  if (item) return `list of ${typeOf(item)}`;
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.const !== undefined) return code(schema.const);
  if (schema.properties && Object.keys(schema.properties).length === 0) return "`{}`";
  if (!schema.properties && typeof schema.additionalProperties === "object") {
    return `map of ${typeOf(schema.additionalProperties)}`;
  }
  return [schema.type ?? "anything"].flat().join(" or ");
}

function notesOf(schema: JsonSchema): string {
  const { description, minimum, maximum, maxLength, maxItems, pattern, contentEncoding } = schema;
  // A whole number has the bounds of JavaScript's own unless it states others.
  const isStated = (bound: number | undefined): boolean => Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER;
  const notes = [
    description,
    isStated(minimum) && `At least ${minimum}.`,
    isStated(maximum) && `At most ${maximum}.`,
    maxLength && `Up to ${maxLength.toLocaleString("en")} characters.`,
    maxItems && `Up to ${maxItems.toLocaleString("en")} items.`,
    pattern && !contentEncoding && `Matches ${code(pattern)}.`,
    schema.default !== undefined && `Default ${code(JSON.stringify(schema.default))}.`,
  ];
  return notes.filter(Boolean).join(" ");
}

function recordOf({ properties }: JsonSchema): string | undefined {
  if (!properties) return undefined;
  const fields = JSON.stringify(properties);
  return Object.entries(RECORDS).find(([, each]) => JSON.stringify(toJson(each, "output").properties) === fields)?.[0];
}

function itemOf({ items }: JsonSchema): JsonSchema | undefined {
  return typeof items === "object" && !Array.isArray(items) ? items : undefined;
}

function toJson(schema: z.ZodType, io: Side): JsonSchema {
  return z.toJSONSchema(schema, { io });
}

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

function code(value: string | number | boolean | null): string {
  return `\`${value}\``;
}

function anchor(heading: string): string {
  return heading.toLowerCase().replaceAll(".", "");
}
