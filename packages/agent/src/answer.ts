// What a person may see of a model's text. Prompts written for other gateways ask for these markers.
const MARKERS = ["NO_REPLY", "HEARTBEAT_OK", "ANNOUNCE_SKIP", "REPLY_SKIP"];

const WRAPPING = "[*`\"']{0,3}";
const MARKER = `${WRAPPING}(?:${MARKERS.join("|")})${WRAPPING}[.!]?`;
const ONLY_MARKER = new RegExp(`^${MARKER}$`, "i");
// Beside other text only capitals count, since `no_reply` may well be a name in code.
const LEADING_MARKER = new RegExp(`^${MARKER}\\s+`);
const TRAILING_MARKER = new RegExp(`\\s${MARKER}$`);

/** Long enough for any marker with its wrapping. */
const TAIL_CHARS = 24;

/** Empty when the model said nothing, or only that it wants to stay silent. */
export function visibleAnswer(text: string): string {
  const trimmed = text.trim();
  if (ONLY_MARKER.test(trimmed)) return "";
  return trimmed.replace(LEADING_MARKER, "").replace(TRAILING_MARKER, "").trimEnd();
}

/** Like `visibleAnswer` for a text that is still being written: a last word that may become a marker is held back. */
export function visibleDraft(textSoFar: string): string {
  const visible = visibleAnswer(textSoFar);
  const lastWord = visible.slice(-TAIL_CHARS).split(/\s/).at(-1) ?? "";
  const bare = lastWord.replace(/^[*`"']+/, "");
  const start = lastWord === visible ? bare.toUpperCase() : bare;
  const mayBecomeMarker = MARKERS.some((marker) => marker.startsWith(start));
  return mayBecomeMarker ? visible.slice(0, visible.length - lastWord.length).trimEnd() : visible;
}
