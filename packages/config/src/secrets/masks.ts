// Puts masks in place of a file's secrets, and puts the secrets back into an edited text.
//
// A mask stands for one value in one place. It gets its value back only there, and only if that will be masked again.
import { REDACTED } from "../redact.ts";
import { applySplices, type Splice } from "../splices.ts";
import { findSecrets, MASK } from "./find.ts";
import { keysOf, type Place, type Region } from "./region.ts";

export interface Masking {
  /** In hexadecimal. It must be keyed, or a short secret could be found by trying. */
  digest: (text: string) => string;
  /** Values to mask wherever they stand. */
  known: readonly string[];
}

export interface MaskFault {
  line: number;
  key: string;
  message: string;
  remedy: string;
}

interface Hidden extends Region {
  value: string;
  mask: string;
}

const RETYPE = 'Write the secret itself here, or put it in .env and write "${NAME}".';
const FAULTS = {
  unknown: { message: "This mask hides nothing in the saved file.", remedy: RETYPE },
  moved: { message: "This mask belongs to another key, and a secret cannot be copied or moved.", remedy: RETYPE },
  altered: {
    message: "The quotes or the text around this mask have changed, which would alter or show its secret.",
    remedy: "Put them back as they were, or write the whole value anew.",
  },
};

export function maskSecrets(text: string, masking: Masking): string {
  return applySplices(
    text,
    findHidden(text, masking).map(({ start, end, mask }) => ({ start, end, text: mask })),
  );
}

/** `edited` with the secrets of `saved`. No line is added or removed, so line numbers hold for both. */
export function unmaskSecrets(
  edited: string,
  saved: string,
  masking: Masking,
): { text: string } | { faults: MaskFault[] } {
  // The gateway puts this in any reply that still holds a secret, and it cannot be traced back to a value.
  const redactedAt = saved.includes(REDACTED) ? -1 : edited.indexOf(REDACTED);
  if (redactedAt >= 0) return { faults: [{ line: createLineFinder(edited)(redactedAt), key: "", ...FAULTS.unknown }] };
  const uses = [...edited.matchAll(MASK)];
  if (uses.length === 0) return { text: edited };

  const originals = new Map<string, Hidden[]>();
  for (const hidden of findHidden(saved, masking)) {
    const alike = originals.get(hidden.mask) ?? [];
    alike.push(hidden);
    originals.set(hidden.mask, alike);
  }
  // A secret that is also the name of a section is masked there too, and so appears in places.
  const reveal = (name: string): string => name.replace(MASK, (mask) => originals.get(mask)?.[0]?.value ?? mask);
  const regions = new Map(findSecrets(edited).map((region) => [region.start, region]));
  const faults: MaskFault[] = [];
  const lineAt = createLineFinder(edited);
  function refuse(start: number, kind: keyof typeof FAULTS): void {
    // Only plain names are repeated, because a slip can make a secret part of a key.
    const keys = keysOf(regions.get(start)?.places[0] ?? []).filter((key) => /^[\w*-]{1,40}$/.test(key));
    faults.push({ line: lineAt(start), key: keys.join("."), ...FAULTS[kind] });
  }

  const replacements: Splice[] = [];
  const timesUsed = new Map<string, number>();
  for (const { 0: mask, index: start } of uses) {
    const region = regions.get(start);
    const alike = originals.get(mask) ?? [];
    const original = alike.find(({ quote }) => quote === region?.quote) ?? alike[0];
    if (region?.origin === "value") timesUsed.set(mask, (timesUsed.get(mask) ?? 0) + 1);

    if (!original) refuse(start, "unknown");
    else if (!region) refuse(start, "altered");
    else if (!staysInPlace(region, original, reveal) || (timesUsed.get(mask) ?? 0) > alike.length) {
      refuse(start, "moved");
    } else if (region.end !== start + mask.length || isRequoted(region, original)) refuse(start, "altered");
    else replacements.push({ start, end: start + mask.length, text: original.value });
  }
  if (faults.length > 0) return { faults };

  const text = applySplices(edited, replacements);
  const isMasked = new Uint8Array(text.length);
  for (const { start, end } of findSecrets(text, masking.known)) isMasked.fill(1, start, end);
  let shift = 0;
  for (const { start, end, text: value } of replacements) {
    if (isMasked.subarray(start + shift, start + shift + value.length).includes(0)) refuse(start, "altered");
    shift += value.length - (end - start);
  }
  return faults.length > 0 ? { faults } : { text };
}

function findHidden(text: string, { digest, known }: Masking): Hidden[] {
  return findSecrets(text, known).map((region) => {
    const value = text.slice(region.start, region.end);
    return { ...region, value, mask: `__secret_${digest(JSON.stringify([region.places, value])).slice(0, 12)}__` };
  });
}

/** Escapes mean something else between other quotes. */
function isRequoted(region: Region, original: Hidden): boolean {
  return region.quote !== original.quote && /["'\\]/.test(original.value);
}

function staysInPlace(region: Region, original: Region, reveal: (name: string) => string): boolean {
  function identify(written: Place): string {
    const place = written.map((step) => (typeof step === "string" ? reveal(step) : { item: reveal(step.item) }));
    // Mending a file's syntax moves its keys, so there the name alone has to do.
    if (original.origin === "broken") return JSON.stringify(keysOf(place).at(-1) ?? "");
    return JSON.stringify(region.origin === "value" && original.origin === "value" ? place : keysOf(place));
  }
  const allowed = new Set(original.places.map(identify));
  return region.places.every((place) => allowed.has(identify(place)));
}

/** Offsets must be asked for in rising order. */
function createLineFinder(text: string): (offset: number) => number {
  let line = 1;
  let counted = 0;
  return (offset) => {
    line += text.slice(counted, offset).match(/\r\n?|\n/g)?.length ?? 0;
    counted = offset;
    return line;
  };
}
