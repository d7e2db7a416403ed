// The one spelling of each kind of name.
import { DEFAULT_ACCOUNT } from "@switchyard/protocol";

const CLEAN_ID = /^[a-z0-9][a-z0-9_-]{0,63}$/;

/** An agent or account id in the form that is safe in a session key and as a folder name. Empty if nothing is left. */
export function normalizeId(id: string): string {
  const lower = id.trim().toLowerCase();
  if (CLEAN_ID.test(lower)) return lower;
  const cut = lower
    .replace(/[^a-z0-9_-]+/g, "-")
    .replace(/^-+|(?<!-)-+$/g, "")
    .slice(0, 64);
  // The cut may end on a dash, which a second pass would take off.
  return CLEAN_ID.test(cut) ? cut : cut.replace(/-+$/, "");
}

export function normalizeAccountId(id: string | undefined): string {
  return normalizeId(id ?? "") || DEFAULT_ACCOUNT;
}

export function normalizeChannel(channel: string): string {
  return channel.trim().toLowerCase();
}
