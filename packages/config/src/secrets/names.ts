// Which keys hold secrets. This goes by names and not by the schema, so it covers ignored and misspelt keys too.
import { distance } from "fastest-levenshtein";

export const SECRET_HEADER = /auth|key|token|secret|cookie|password|credential|signature/i;

const OUR_KEYS = ["token", "readtoken", "bottoken", "apptoken", "apikey", "signingsecret", "webhooksecret", "password"];
const SECRET_ENDING =
  /(token|secret|passw(or)?d|passphrase|credential|cookie|authorization|(api|access|private)key)s?$/;
const SECRET_LAST_WORD = /(^|[^a-z])(keys?|pass|pwd)$/;
const HARMLESS = /^((max|context|reserve|keeprecent)?tokens|sharedkeys|mainkey|sessionkey)$/;

/** The sections whose keys the operator chooses. An agent may be called `secret`. */
const NAMED_ENTRIES = /^(accounts|channels|entries|groups|guilds|identityLinks|providers)$/;

/** Whether all that is under `key` is secret. */
export function isSecretKey(key: string, parent = ""): boolean {
  if (parent === "headers") return SECRET_HEADER.test(key);
  if (key === "env" && parent === "") return true;
  const words = key.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  const letters = words.replace(/[^a-z]/g, "");
  if (HARMLESS.test(letters)) return false;
  return SECRET_ENDING.test(letters) || SECRET_LAST_WORD.test(words.replace(/\d+$/, "")) || isSlipForOurs(letters);
}

/** Whether a section under `key` is one of the operator's entries, whatever its name suggests. */
export function isNamedEntry(parent = ""): boolean {
  return NAMED_ENTRIES.test(parent);
}

/** For a line that lacks its colon, where a looser test would match ordinary sentences. */
export function isOurSecretKey(key: string): boolean {
  return OUR_KEYS.includes(key.toLowerCase()) && /^[a-z]/.test(key);
}

function isSlipForOurs(letters: string): boolean {
  return OUR_KEYS.some((key) => key[0] === letters[0] && distance(key, letters) <= 2);
}
