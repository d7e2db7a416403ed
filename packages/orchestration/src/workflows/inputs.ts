// A workflow's inputs, as a command line, a chat or a tool gives them.
import { isRecord, MAX_NESTING, nestsTooDeep, RequestError, type Workflow } from "@switchyard/protocol";

const MAX_INPUT_CHARS = 200_000;

type InputType = Workflow["inputs"][string]["type"];

const IS_OF_TYPE: Record<InputType, (value: unknown) => boolean> = {
  string: (value) => typeof value === "string",
  number: (value) => Number.isFinite(value),
  boolean: (value) => typeof value === "boolean",
  list: (value) => Array.isArray(value),
  object: isRecord,
};

/** With the defaults filled in. Text is read as JSON where another type is declared. */
export function checkedInputs(
  { name, inputs: declared }: Workflow,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const refuse = (fault: string): never => {
    const known = Object.entries(declared).map(([input, { type }]) => `${input} (${type})`);
    throw new RequestError("bad_request", `${fault} The inputs of ${name} are: ${known.join(", ") || "none"}.`);
  };
  const unknown = Object.keys(given).find((input) => !Object.hasOwn(declared, input));
  if (unknown !== undefined) refuse(`There is no input "${unknown}".`);
  if (JSON.stringify(given).length > MAX_INPUT_CHARS) refuse(`The inputs have over ${MAX_INPUT_CHARS} characters.`);

  const values = Object.entries(declared).map(([input, { type, default: usual }]) => {
    const value = (Object.hasOwn(given, input) ? given[input] : undefined) ?? usual;
    if (value === undefined) refuse(`The input "${input}" is missing.`);
    const typed = converted(value, type);
    if (nestsTooDeep(typed)) refuse(`The input "${input}" nests more than ${MAX_NESTING} levels deep. Flatten it.`);
    return IS_OF_TYPE[type](typed) ? [input, typed] : refuse(`The input "${input}" is not a ${type}.`);
  });
  return Object.fromEntries(values) as Record<string, unknown>;
}

function converted(value: unknown, type: InputType): unknown {
  if (type === "string") return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(type === "boolean" ? value.toLowerCase() : value) as unknown;
  } catch {
    return value;
  }
}
