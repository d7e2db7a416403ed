// What nodes say to each other by NOTIFY, and how it is cut to the size that Postgres carries.
import type { PeerMessages, StoredEvent } from "@switchyard/protocol";
import type { RemovedJob } from "../queue/jobs.ts";

export const CHANNEL = "switchyard";

/** A payload may have 8,000 bytes. */
const PIECE_CHARS = 7900;

export type Told = { [Topic in keyof PeerMessages]: [Topic, PeerMessages[Topic]] }[keyof PeerMessages];

export interface Notice {
  from: string;
  told: Told[];
  /** Jobs that another node is running. */
  removed: RemovedJob[];
  events: (StoredEvent & { seq: number })[];
}

/** One statement, so that the pieces arrive together and in order. Each says how many follow. */
export function notifyStatement(notice: Notice): string {
  const text = Buffer.from(JSON.stringify(notice)).toString("base64");
  const count = Math.ceil(text.length / PIECE_CHARS);
  const calls = Array.from({ length: count }, (_, index) => {
    const piece = text.slice(index * PIECE_CHARS, (index + 1) * PIECE_CHARS);
    return `notify ${CHANNEL}, '${count - index - 1}:${piece}'`;
  });
  return calls.join(";");
}

/** Gives a listener for one connection's payloads. */
export function noticeReader(
  onNotice: (notice: Notice) => void,
  onFault: (error: unknown) => void,
): (payload: string) => void {
  const pieces: string[] = [];
  return (payload) => {
    const [following, piece = ""] = payload.split(":");
    pieces.push(piece);
    if (Number(following) > 0) return;
    try {
      onNotice(JSON.parse(Buffer.from(pieces.splice(0).join(""), "base64").toString()));
    } catch (error) {
      onFault(error);
    }
  };
}
