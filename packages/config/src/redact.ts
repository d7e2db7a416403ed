// Masks secrets in text that is about to be logged, stored or shown.
import { unescape as unescapeUrl } from "node:querystring";

export const REDACTED = "[redacted]";

/** Masking anything shorter would mangle ordinary words. */
export const MIN_SECRET_CHARS = 8;
const MAX_PATTERN_CHARS = 1000;

/** What people write for a server that wants a key and checks none. Masking such a word would mangle chats and files. */
const PLACEHOLDER =
  /^(not[-_ ]?(needed|required|used)|no[-_ ]?key([-_ ]required)?|placeholder|anything|whatever|something|changeme|password|optional|required|llama[-.]?cpp|lm-?studio|ollama-local)$/i;

export function createRedactor(secrets: Iterable<string>): (text: string) => string {
  const pattern = secretPattern(secrets);
  return (text) => (pattern ? text.replace(pattern, REDACTED) : text);
}

/** Matches each form that the secrets may take. Undefined if none is fit for masking. */
export function secretPattern(secrets: Iterable<string>): RegExp | undefined {
  const forms = [...secrets]
    .flatMap(secretParts)
    .filter((part) => part.length >= MIN_SECRET_CHARS && !PLACEHOLDER.test(part))
    .flatMap((part) => [part, encodeURIComponent(part.toWellFormed()), JSON.stringify(part).slice(1, -1)]);
  if (forms.length === 0) return undefined;

  // Longest first, so that a secret which begins with another is masked whole.
  const alternatives = [...new Set(forms)].sort((one, other) => other.length - one.length);
  return new RegExp(alternatives.map(escapePattern).join("|"), "g");
}

/** A very long text is known by its beginning and its length. The engine would refuse it, in an error that quotes it. */
export function escapePattern(text: string): string {
  const beginning = text.slice(0, MAX_PATTERN_CHARS).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.length > MAX_PATTERN_CHARS ? `${beginning}[^]{0,${text.length - MAX_PATTERN_CHARS}}` : beginning;
}

/** The secret, and the pieces of it that are secrets on their own. */
function secretParts(secret: string): string[] {
  const login = /^(?:\w+:\/\/)?([^:/@]*):(?!\/\/)(.+)@[^@]+$/.exec(secret);
  if (login) {
    const [, user = "", password = ""] = login;
    const basic = Buffer.from(`${unescapeUrl(user)}:${unescapeUrl(password)}`).toString("base64");
    return [secret, `${user}:${password}`, password, unescapeUrl(password), basic];
  }
  // A Telegram token starts with the bot's public id, and an Authorization header with its scheme.
  return [secret, secret.replace(/^(\d+:|Bearer |Basic )/i, "")];
}
