// The frames of the admin socket.
import * as z from "zod";
import type { SequencedEvent } from "./events.ts";

export const SOCKET_PATH = "/ws";
export const MAX_FRAME_BYTES = 16 * 1024 * 1024;

export const requestFrameSchema = z.object({
  type: z.literal("req"),
  id: z.string().max(200),
  method: z.string().max(200),
  params: z.unknown().optional(),
});
export type RequestFrame = z.infer<typeof requestFrameSchema>;

export type ErrorCode =
  | "unauthorized"
  | "forbidden"
  | "rate_limited"
  | "conflict"
  | "bad_request"
  | "unknown_method"
  | "not_found"
  | "unavailable"
  | "internal";

export type ResponseFrame =
  | { type: "res"; id: string; ok: true; payload: unknown }
  | { type: "res"; id: string; ok: false; error: { code: ErrorCode; message: string } };

export type EventFrame = { type: "event" } & SequencedEvent;

export type ServerFrame = ResponseFrame | EventFrame;

/** A refusal whose message is meant for the caller. */
export class RequestError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
