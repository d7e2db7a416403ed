// Turns the text of an incoming message into what a person reads.

const MENTION = /<@(\w+)(?:\|[^<>]*)?>/g;
const MAX_NAMED = 20;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

export function mentionedIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(MENTION), ([, id = ""]) => id))];
}

/** Leaves out the mentions of `selfId`. */
export async function readText(text: string, selfId: string, nameOf: (id: string) => Promise<string>): Promise<string> {
  const others = mentionedIn(text).filter((id) => id !== selfId);
  const named = others.slice(0, MAX_NAMED).map(async (id) => [id, await nameOf(id)] as const);
  const names = new Map(await Promise.all(named));
  return text
    .replace(/<@(\w+)(?:\|[^<>]*)?>[:,]?[ \u00a0]?/g, (mention, id: string) => (id === selfId ? "" : mention))
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>|&(?:amp|lt|gt);/g, (entity, target?: string, label?: string) =>
      target === undefined ? decode(entity) : readReference(decode(target), label && decode(label), names),
    )
    .trim();
}

function readReference(target: string, label: string | undefined, names: ReadonlyMap<string, string>): string {
  const id = target.slice(1);
  if (target.startsWith("@")) return `@${names.get(id) ?? (label || id)}`;
  if (target.startsWith("#")) return `#${label || id}`;
  if (target.startsWith("!")) return label || `@${id}`;
  if (!label) return target;
  // Slack links what looks like an address by itself, and keeps what was typed as the label.
  const isAsTyped = target === label || target.replace(/^\w+:(\/\/)?/, "") === label;
  return isAsTyped ? label : `${label} (${target})`;
}

function decode(text: string): string {
  return text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}
