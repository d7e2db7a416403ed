// Checks a request against its declaration, and calls its handler.
import { type MethodName, methods, RequestError } from "@switchyard/protocol";
import type { MethodHandlers } from "@switchyard/runtime";
import * as z from "zod";

export type Handlers = MethodHandlers<Exclude<MethodName, "connect">>;

export async function dispatch(handlers: Handlers, name: string, params: unknown): Promise<unknown> {
  if (!Object.hasOwn(handlers, name)) {
    const known = Object.keys(handlers).sort().join(", ");
    throw new RequestError("unknown_method", `There is no method "${name}". The methods are: ${known}.`);
  }
  const method = name as keyof Handlers;
  const parsed = methods[method].params.safeParse(params ?? {});
  if (!parsed.success) {
    throw new RequestError(
      "bad_request",
      `The parameters of ${method} are not valid.\n${z.prettifyError(parsed.error)}`,
    );
  }
  const handler = handlers[method] as (params: unknown) => Promise<unknown>;
  // Parsing drops what the declaration leaves out, so nothing internal reaches a client.
  return methods[method].result.parse(await handler(parsed.data));
}
