// Reads the description of a message, from a JSON line or from flags.
import { errorMessage, type Peer, peerKindSchema, type RouteInput, routeInputSchema } from "@switchyard/protocol";
import { InvalidArgumentError } from "commander";
import { quoteWholeNumbers } from "./typed-json.ts";

export interface MessageFlags {
  channel?: string;
  account?: string;
  peer?: Peer;
  parent?: Peer;
  guild?: string;
  team?: string;
  role?: string[];
}

export const MAX_LINE_CHARS = 100_000;

const EXAMPLE = '{"channel":"telegram","peer":{"kind":"direct","id":"1001"}}';

export function parseRouteLine(line: string): { input: RouteInput } | { error: string } {
  if (line.length > MAX_LINE_CHARS) {
    return { error: `It is over ${MAX_LINE_CHARS} characters. Put one message on a line.` };
  }
  const refuse = (cause: string): { error: string } => ({ error: `${cause}. A line looks like ${EXAMPLE}` });

  let value: unknown;
  try {
    // Exports often write null for what is absent.
    value = JSON.parse(quoteWholeNumbers(line), (_key, member: unknown) => member ?? undefined);
  } catch (error) {
    return refuse(`It is not JSON (${errorMessage(error)})`);
  }
  const parsed = routeInputSchema.strict().safeParse(value);
  if (parsed.success) return { input: parsed.data };
  const faults = parsed.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  return refuse(faults.join("; "));
}

/** `KIND:ID`, where the id may hold colons of its own. */
export function parsePeer(text: string): Peer | undefined {
  const [, kind, id] = /^([^:]+):(.+)$/.exec(text.trim()) ?? [];
  const parsed = peerKindSchema.safeParse(kind?.toLowerCase());
  return parsed.success && id ? { kind: parsed.data, id } : undefined;
}

export function peerFlag(text: string): Peer {
  const peer = parsePeer(text);
  if (!peer) throw new InvalidArgumentError("Write it as direct:ID, group:ID or channel:ID.");
  return peer;
}
