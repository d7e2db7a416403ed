// The gateway's methods and events as any transport uses them: the socket, and the HTTP routes.
import type { IncomingMessage } from "node:http";
import type { MethodInput, MethodName, MethodResult, Role, SequencedEvent } from "@switchyard/protocol";

export interface Caller {
  role: Role;
  /** As the audit trail names them. */
  actor: string;
}

export interface AdminApi {
  /** By the request's Bearer token. Rejects with a RequestError: `unauthorized`, or after many, `rate_limited`. */
  authenticate(request: IncomingMessage): Promise<Caller>;
  /** Checks the caller's role and the parameters, and audits a change. Rejects with a RequestError. */
  call<Name extends Exclude<MethodName, "connect">>(
    caller: Caller,
    method: Name,
    params: MethodInput<Name>,
  ): Promise<MethodResult<Name>>;
  /** Returns the function that ends the subscription. The listener must not throw. */
  subscribe(listener: (event: SequencedEvent) => void): () => void;
}
