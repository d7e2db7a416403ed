// The gateway's own load, which keeps a checked copy of a large configuration and starts from it when it can.
import { type Checked, findChecked, forgetChecked, saveChecked } from "./checked-copy.ts";
import { isError } from "./diagnostics.ts";
import type { ReadFile } from "./files.ts";
import { beginLoad, checkInFull, type Load, type LoadOptions, type LoadResult } from "./load.ts";
import { conform } from "./read/conform.ts";
import { LARGE_FILE_CHARS } from "./read/yaml.ts";
import { resolveConfig } from "./resolve/config.ts";
import { configSchema } from "./schema/config.ts";

type Origin = Pick<LoadOptions, "home" | "env">;

/** Undefined if anything has changed since the copy was made. `read` must give the same content every time. */
export function loadFromCopy(origin: Origin, read: ReadFile): LoadResult | undefined {
  const { context, sources, text } = beginLoad(origin, read);
  const checked = isLarge(text) ? findChecked({ ...context, read }) : undefined;
  const file = checked && conform(configSchema, checked.content, context);
  if (!checked || !file) return undefined;
  const config = resolveConfig(file, { ...context, checked });
  if (sources.some(({ diagnostics }) => diagnostics.some(isError))) return undefined;
  return { config, diagnostics: checked.warnings };
}

/** A full load. `keepCopy` throws if the home cannot be written to. */
export function loadForCopy(origin: Origin, read: ReadFile): LoadResult & { keepCopy: () => void } {
  const load = beginLoad(origin, read);
  const { content, ...result } = checkInFull(load);
  const keepCopy = (): void => {
    const { context, sources, text } = load;
    const checked = isLarge(text) ? checkedPart(load, content, result) : undefined;
    if (!checked) return forgetChecked(context.home);
    const inputs = { ...load.consulted(), files: sources.map(({ file }) => file) };
    saveChecked(checked, inputs, { ...context, read });
  };
  return { ...result, keepCopy };
}

function isLarge(text: string | undefined): boolean {
  return text !== undefined && text.length > LARGE_FILE_CHARS;
}

function checkedPart({ context }: Load, content: unknown, { config, diagnostics }: LoadResult): Checked | undefined {
  // Bindings are kept as they were resolved, which would put a variable's value into the copy.
  const hasFilledBinding = context.insertions.some(({ key }) => key.startsWith("bindings"));
  if (!config || !(content instanceof Map) || hasFilledBinding) return undefined;
  return {
    content: new Map([...content].filter(([key]) => String(key).trim().toLowerCase() !== "bindings")),
    bindings: config.router.bindings,
    urgentAgentIds: [...context.urgentAgentIds],
    warnings: diagnostics,
  };
}
