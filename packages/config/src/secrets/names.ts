// Which keys hold secrets. This goes by names and not by the schema, so it covers ignored and misspelt keys too.
import { distance } from "fastest-levenshtein";

export const SECRET_HEADER = /auth|key|token|secret|cookie|password|credential|signature/i;

const OUR_KEYS = ["token", "readtoken", "bottoken", "apptoken", "apikey", "signingsecret", "webhooksecret", "password"];
const SECRET_ENDING =
  /(token|secret|passw(or)?d|passphrase|credential|cookie|authorization|(api|access|private)key)s?$/;
const SECRET_LAST_WORD = /(^|[^a-z])(keys?|pass|pwd)$/;
const HARMLESS = /^((max|context|reserve|keeprecent)?tokens|sharedkeys|mainkey|sessionkey)$/;
const SECRET_WORD = /(^|_)(secret|token|password|key|pat|auth|dsn)(_|$)/i;
const PLAIN_VALUES = [
  /\s/,
  /^[A-Za-z][a-z]{0,15}([/_][A-Za-z][a-z]{0,15})?$/, // production, Europe/Paris, application/json
  /^[a-z]{2}-[a-z]+-\d$/, // a cloud's region
  /^[\d.:-]{1,21}$/,
  /^[~.]{0,2}\/[^+=]*$/,
  /^\w+:\/\/[\w.:-]+(\/[a-z\d]{0,12})*$/,
];
const MIN_CREDENTIAL_CHARS = 12;
const LOCATION_VARIABLE = /^(old)?pwd$|_(file|path|dir|sock|url)$/i;

/** The group that matches is the secret: the password, or a user name that stands alone. */
export const LOGIN = /:\/\/(?:[^\s/:]{0,200}:(?!\d{1,5}\/)(\S{1,500})|([^\s/:]{1,500}))@/g;
export const BEARER = /(?<=\bAuthorization: ?(?:Bearer|Basic) )[\w.~+/=-]+/gi;
const NAMED_VALUE = /(?<![\w-])([\w-]{1,100})=([^\s&#]+)/g;

/** The sections whose keys the operator chooses. An agent may be called `secret`. */
const NAMED_ENTRIES = /^(accounts|channels|entries|groups|guilds|harnesses|identityLinks|providers|servers)$/i;

/** Whether all that is under `key` is secret. */
export function isSecretKey(key: string, parentKey = ""): boolean {
  const parent = parentKey.toLowerCase();
  if (parent === "headers") return SECRET_HEADER.test(key);
  if (parent === "env") return isSecretVariable(key);
  if (key.toLowerCase() === "env" && parent === "") return true;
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

/** Variables are named more freely than keys, as in `GITHUB_PAT` or `SECRET_KEY_BASE`. */
export function isSecretVariable(name: string): boolean {
  return !LOCATION_VARIABLE.test(name) && (isSecretKey(name) || SECRET_WORD.test(name));
}

/** The password of an address, and what follows a secret's name, as in `?api_key=…` or `--token=…`. */
export function secretsInside(value: string): string[] {
  const logins = [...value.matchAll(LOGIN)].flatMap(([, password, user]) => password ?? user ?? []);
  const named = [...value.matchAll(NAMED_VALUE)].flatMap(([, key = "", secret = ""]) =>
    isSecretKey(key) ? secret : [],
  );
  return [...logins, ...named, ...(value.match(BEARER) ?? [])];
}

/** Whether the argument after this one is a secret. */
export function isSecretFlag(argument: string): boolean {
  return /^--[\w-]+$/.test(argument) && isSecretKey(argument);
}

/**
 * For a value whose name tells nothing. Words, numbers, paths and plain addresses are let through, because masking
 * `production` or `/srv/data` wherever it appears would garble ordinary text.
 */
export function mayBeCredential(value: string): boolean {
  return value.length >= MIN_CREDENTIAL_CHARS && !PLAIN_VALUES.some((plain) => plain.test(value));
}
