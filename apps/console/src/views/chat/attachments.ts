const MAX_FILES = 8;
// With a third more for base64, this fits in one frame of the socket.
const MAX_MEGABYTES = 10;

/** Why these files cannot go in one message, if they cannot. */
export function refusalOf(files: File[]): string | undefined {
  if (files.length > MAX_FILES) return `A message takes up to ${MAX_FILES} files. Send the others in the next one.`;
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MAX_MEGABYTES * 1024 * 1024) return undefined;
  return `A message takes up to ${MAX_MEGABYTES} MB of files. Put larger ones in the agent's workspace.`;
}

export function encode(file: File): Promise<{ name: string; mediaType: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Attach it again.`));
    reader.onload = () => {
      const url = reader.result as string;
      const base64 = url.includes(",") ? url.slice(url.lastIndexOf(",") + 1) : "";
      resolve({ name: file.name, mediaType: file.type || "application/octet-stream", base64 });
    };
    reader.readAsDataURL(file);
  });
}
