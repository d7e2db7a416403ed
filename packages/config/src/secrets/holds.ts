import type { Path } from "../read/source.ts";
import { isSecretFlag, isSecretKey, mayBeCredential, secretsInside } from "./names.ts";

/** Whether the text at this place of a configuration belongs in `.env`. `before` is the item before it in a list. */
export function holdsSecret(path: Path, text: string, before = ""): boolean {
  const [key, parent] = [String(path.at(-1)), String(path.at(-2) ?? "")];
  if (text === "none") return false;
  if (isSecretKey(key, parent) || isSecretFlag(before) || secretsInside(text).length > 0) return true;
  return (parent === "env" || parent === "headers") && mayBeCredential(text);
}
