// A tool comes from one schema, which gives its argument type, its validation and what the model sees.
import type { ToolSpec } from "@switchyard/models";
import type { ContentPart } from "@switchyard/protocol";
import * as z from "zod";

export type ToolOutput = string | ContentPart[];

/** A failure whose message is meant for the model: the cause, and what to do instead. */
export class ToolError extends Error {}

interface ToolDefinition<Schema extends z.ZodObject, Context> {
  name: string;
  description: string;
  input: Schema;
  /** After a crash a repeatable call runs again; for any other the model is told that the outcome is unknown. */
  repeatable: boolean;
  run: (args: z.output<Schema>, context: Context) => Promise<ToolOutput>;
}

export interface Tool<Context> {
  readonly name: string;
  readonly repeatable: boolean;
  readonly spec: ToolSpec;
  /** Validates the arguments first. */
  readonly run: (args: unknown, context: Context) => Promise<ToolOutput>;
}

export function defineTool<Schema extends z.ZodObject, Context>(
  definition: ToolDefinition<Schema, Context>,
): Tool<Context> {
  const { name, description, input, repeatable } = definition;
  let spec: ToolSpec | undefined;
  return {
    name,
    repeatable,
    get spec() {
      spec ??= { name, description, parameters: parametersOf(input) };
      return spec;
    },
    async run(args, context) {
      const parsed = input.safeParse(args);
      if (!parsed.success) {
        throw new ToolError(
          `The arguments of ${name} are not valid, so it did not run.\n${z.prettifyError(parsed.error)}`,
        );
      }
      return definition.run(parsed.data, context);
    },
  };
}

function parametersOf(input: z.ZodObject): Record<string, unknown> {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(input, {
    io: "input",
    override: ({ jsonSchema }) => {
      // Every integer gets these bounds, which cost tokens and tell the model nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return parameters;
}
