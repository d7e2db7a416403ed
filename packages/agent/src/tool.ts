// A tool comes from one schema, which gives its argument type, its validation and what the model sees.
import type { ToolSpec } from "@switchyard/models";
import type { ContentPart } from "@switchyard/protocol";
import * as z from "zod";

export type ToolOutput = string | ContentPart[];

/** A failure whose message is meant for the model: the cause, and what to do instead. */
export class ToolError extends Error {}

/**
 * What a call touches. Calls of one step run side by side, unless they touch the same thing in different ways,
 * or one of them must have it `alone`. Then they keep their order.
 */
export interface Footprint {
  thing: string;
  way: "alone" | "looking" | "commanding" | "delegating";
}

export const LOOKS_AT_WORKSPACE: Footprint = { thing: "workspace", way: "looking" };
const CHANGES_WORKSPACE: Footprint = { thing: "workspace", way: "alone" };

interface ToolDefinition<Schema extends z.ZodObject, Context> {
  name: string;
  description: string;
  input: Schema;
  /** After a crash a repeatable call runs again; for any other the model is told that the outcome is unknown. */
  repeatable: boolean;
  /** By default a call keeps its place among all that touch the workspace. */
  footprint?: Footprint;
  /** The whole action in words, if a person must approve this call. Throws a `ToolError` to refuse it outright. */
  approval?: (args: z.output<Schema>, context: Context) => Promise<string | undefined>;
  run: (args: z.output<Schema>, context: Context) => Promise<ToolOutput>;
}

export interface Tool<Context> {
  readonly name: string;
  readonly repeatable: boolean;
  readonly footprint: Footprint;
  readonly spec: () => ToolSpec;
  /** This and `run` validate the arguments first. */
  readonly approval: (args: unknown, context: Context) => Promise<string | undefined>;
  readonly run: (args: unknown, context: Context) => Promise<ToolOutput>;
}

export function defineTool<Schema extends z.ZodObject, Context>(
  definition: ToolDefinition<Schema, Context>,
): Tool<Context> {
  const { name, description, input, repeatable, footprint = CHANGES_WORKSPACE, approval } = definition;
  let spec: ToolSpec | undefined;
  const parse = (args: unknown): z.output<Schema> => {
    const parsed = input.safeParse(withoutNulls(args));
    if (parsed.success) return parsed.data;
    throw new ToolError(`The arguments of ${name} are not valid, so it did not run.\n${z.prettifyError(parsed.error)}`);
  };
  return {
    name,
    repeatable,
    footprint,
    spec() {
      spec ??= { name, description, parameters: parametersOf(input) };
      return spec;
    },
    async approval(args, context) {
      const parsed = parse(args);
      return approval?.(parsed, context);
    },
    run: async (args, context) => definition.run(parse(args), context),
  };
}

/** Many models write null for an argument that they mean to leave out. */
function withoutNulls(args: unknown): unknown {
  if (typeof args !== "object" || args === null) return args;
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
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
