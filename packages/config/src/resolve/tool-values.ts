// The values that tools are given, with their references filled in and their secrets collected.
import { resolvePath } from "../home.ts";
import type { Path } from "../read/source.ts";
import { expand, reportUnset, type Variables } from "../read/variables.ts";
import { isSecretFlag, isSecretVariable, mayBeCredential, secretsInside } from "../secrets/names.ts";
import type { Context } from "./context.ts";
import type { ProviderScope } from "./provider-scope.ts";

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

/** The agent whose own entry a value stands in. Only such a value sees that agent's `.env`. */
export type Owner = Pick<ProviderScope, "ownVariables" | "ownEnvFile"> | undefined;

export function fillIn(template: string, path: Path, owner: Owner, context: Context): string {
  const layers: (Variables | undefined)[] = [owner?.ownVariables, context.variables];
  const lookUp = (name: string): string | undefined => layers.find((layer) => layer?.has(name))?.get(name);
  const { text, used, unset } = expand(template, lookUp);
  reportUnset(context.source, path, unset, owner?.ownEnvFile ?? context.envFile);
  // Whatever else is wrong with the value follows from that.
  if (unset.length > 0) context.source.markRejected(path);

  for (const name of used.filter(isSecretVariable)) context.secrets.add(lookUp(name)?.trim() ?? "");
  for (const secret of secretsInside(text)) context.secrets.add(secret);
  return text;
}

/** The environment of a program. */
export function resolveEnv(
  written: Record<string, string>,
  path: Path,
  owner: Owner,
  context: Context,
): Record<string, string> {
  const entries = Object.entries(written).map(([name, template]): [string, string] => {
    if (!VARIABLE_NAME.test(name)) {
      const remedy = "Use letters, digits and underscores, then a colon, a space and the value.";
      context.source.error([...path, name], "This is not a variable's name.", remedy);
    }
    const value = fillIn(template, [...path, name], owner, context);
    if (isSecretVariable(name)) context.secrets.add(value);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** A program to start, such as an MCP server or a harness. */
export function resolveProgram(
  written: { command?: string; args?: string[]; env?: Record<string, string> },
  path: Path,
  owner: Owner,
  context: Context,
): { command: string; args: string[]; env: Record<string, string> } {
  const command = fillIn(written.command ?? "", [...path, "command"], owner, context);
  const args = (written.args ?? []).map((arg, index) => fillIn(arg, [...path, "args", index], owner, context));
  const env = resolveEnv(written.env ?? {}, [...path, "env"], owner, context);
  const flagged = args.filter((_, index) => isSecretFlag(args[index - 1] ?? ""));
  for (const secret of [...flagged, ...Object.values(env).filter(mayBeCredential)]) context.secrets.add(secret);
  return { command: command.startsWith("~/") ? resolvePath(command, context.home, context.env) : command, args, env };
}
