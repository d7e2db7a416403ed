// Tells which person a sender id belongs to.
import { normalizeChannel } from "./ids.ts";

/** For each person's name, their ids: `channel:id`, or a bare id that counts on every channel. */
export type IdentityLinks = Readonly<Record<string, readonly string[]>>;

export type LinkedName = (channel: string, senderId: string) => string | undefined;

export function indexIdentityLinks(links: IdentityLinks): LinkedName {
  const people = new Map<string, { name: string; position: number }>();
  for (const [position, [written, ids]] of Object.entries(links).entries()) {
    const name = fold(written);
    for (const id of ids.map(fold)) {
      if (name && id && !people.has(id)) people.set(id, { name, position });
    }
  }

  return (channel, senderId) => {
    const id = fold(senderId);
    const here = people.get(`${normalizeChannel(channel)}:${id}`);
    const anywhere = people.get(id);
    if (here && anywhere) return here.position < anywhere.position ? here.name : anywhere.name;
    return (here ?? anywhere)?.name;
  };
}

function fold(text: string): string {
  return text.trim().toLowerCase();
}
