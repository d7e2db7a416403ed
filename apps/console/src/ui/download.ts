interface Content {
  text?: string;
  base64?: string;
}

/** Of a file as the gateway sends it. */
export function contentOf({ text, base64 = "" }: Content): BlobPart {
  return text ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function download(name: string, ...parts: BlobPart[]): void {
  // Never under its own type: a page that an agent wrote must not open with the console's origin.
  const url = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
