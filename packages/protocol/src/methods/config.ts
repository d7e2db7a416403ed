import * as z from "zod";
import { identifier } from "../identifier.ts";
import { configStatusSchema, diagnosticSchema } from "../status.ts";
import { type Declarations, numberedPage } from "./declare.ts";

const text = z.string().max(4_000_000);

const outcome = z.object({
  applied: z.boolean().describe("False: the text has errors, and nothing was saved."),
  version: z.string(),
  diagnostics: z.array(diagnosticSchema),
});

export const configMethods = {
  "config.get": {
    summary: "The configuration file, as text and parsed, with its secrets masked and its references as written.",
    access: "read",
    params: z.strictObject({}),
    result: z.object({ text: z.string(), config: z.unknown(), version: z.string(), status: configStatusSchema }),
  },
  "config.validate": {
    summary: "Checks a text as `config.apply` would, and saves nothing.",
    // Its errors can confirm a guess at a secret.
    access: "admin",
    params: z.strictObject({ text }),
    result: z.object({ valid: z.boolean(), diagnostics: z.array(diagnosticSchema) }),
  },
  "config.apply": {
    summary:
      "Saves and applies a text, unless the file has changed since `baseVersion`. A mask keeps the value that it hides.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({ text, baseVersion: identifier }),
    result: outcome,
  },
  "config.history": {
    summary: "The versions that have served, newest first, including those saved on disk.",
    access: "read",
    params: z.strictObject(numberedPage),
    result: z.array(z.object({ id: z.number(), at: z.number(), actor: z.string(), version: z.string() })),
  },
  "config.revision": {
    summary: "The masked text of one version from the history.",
    access: "read",
    params: z.strictObject({ id: z.int() }),
    result: z.object({ text: z.string() }),
  },
  "config.rollback": {
    summary: "Applies a version from the history, unless the file has changed since `baseVersion`.",
    access: "change",
    params: z.strictObject({ id: z.int(), baseVersion: identifier }),
    result: outcome,
  },
  "secrets.set": {
    summary: "Saves variables in the home's `.env`, and applies them. Nothing reads them back.",
    access: "change",
    unaudited: ["values"],
    params: z.strictObject({ values: z.record(z.string().regex(/^[A-Z_][A-Z0-9_]{0,99}$/), z.string().max(10_000)) }),
    result: z.object({
      overridden: z
        .array(z.string())
        .describe("Those that the gateway's own environment sets, where the file has no say."),
      status: configStatusSchema,
    }),
  },
} satisfies Declarations;
