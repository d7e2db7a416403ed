// An account's tokens and secrets.
import type { Path } from "../../read/source.ts";
import { expand, howToSet, reportUnset } from "../../read/variables.ts";
import type { AccountSection } from "../../schema/channels.ts";
import type { Context } from "../context.ts";
import type { DeclaredAccount } from "./declared-account.ts";

export interface Credential<Section> {
  key: keyof Section & string;
  /** As in "This is not a …". */
  label: string;
  /** What the default account falls back on. */
  variable?: string;
  /** Whether several accounts may have the same one. A token belongs to one bot. */
  isShareable?: boolean;
  shape: RegExp;
  /** Where to get one. */
  remedy: string;
  /** Another credential that people put here. */
  mistaken?: { shape: RegExp; message: string };
}

interface Written {
  text: string;
  unset: string[];
  path: Path;
}

/** Reads it without judging it, and has it masked even if it goes unused. */
export function lookUpCredential<Section extends AccountSection>(
  account: DeclaredAccount<Section>,
  { key, variable, isShareable }: Credential<Section>,
  { variables, secrets }: Context,
): Written {
  const found = account.find(key);
  const setting = found?.isOwn || account.isDefault || isShareable ? found : undefined;
  const fallback = account.isDefault && variable ? `\${${variable}}` : "";
  const template = typeof setting?.value === "string" ? setting.value : fallback;
  const { text, unset } = expand(template, (name) => variables.get(name));
  if (unset.length === 0) secrets.add(text.trim());
  return { text: text.trim(), unset, path: setting?.path ?? [...account.path, key] };
}

/** Undefined after a diagnostic. */
export function requireCredential<Section extends AccountSection>(
  account: DeclaredAccount<Section>,
  credential: Credential<Section>,
  context: Context,
): { value: string; path: Path } | undefined {
  const { source, envFile } = context;
  const { label, shape, remedy, mistaken } = credential;
  const { text, unset, path } = lookUpCredential(account, credential, context);

  if (account.enabled === "auto" && unset[0]) {
    source.warn(path, `The account stays off, because ${unset[0]} is not set.`, howToSet(unset[0], envFile));
  } else if (unset.length > 0) {
    reportUnset(source, path, unset, envFile);
  } else if (mistaken?.shape.test(text)) {
    source.error(path, mistaken.message, remedy);
  } else if (!shape.test(text)) {
    source.error(path, text ? `This is not a valid ${label}.` : `The account has no ${label}.`, remedy);
  } else {
    return { value: text, path };
  }
  return undefined;
}
