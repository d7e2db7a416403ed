// Checks a request against its declaration and the caller's role, audits it, and calls its handler.
import type { IncomingMessage } from "node:http";
import {
  clip,
  errorMessage,
  isRecord,
  MAX_NESTING,
  type MethodDeclaration,
  type MethodHandlers,
  type MethodName,
  type MethodResult,
  methods,
  nestsTooDeep,
  RequestError,
  type SequencedEvent,
} from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";
import { StoreError } from "@switchyard/store";
import * as z from "zod";
import type { EventBus } from "../event-bus.ts";
import type { AdminApi, Caller } from "./api.ts";
import type { Credentials } from "./credentials.ts";
import { recallRevocation } from "./revocations.ts";

export type ServedMethod = Exclude<MethodName, "connect">;

const MAX_DETAIL_CHARS = 1000;
const UNFINISHED = "It has not finished, or the gateway went down before it did.";

export class Dispatcher implements AdminApi {
  readonly #handlers: MethodHandlers<ServedMethod>;
  readonly #services: Services;
  readonly #credentials: Credentials;
  readonly #bus: EventBus;

  constructor(handlers: MethodHandlers<ServedMethod>, services: Services, credentials: Credentials, bus: EventBus) {
    this.#handlers = handlers;
    this.#services = services;
    this.#credentials = credentials;
    this.#bus = bus;
  }

  methodNames(): string[] {
    return Object.keys(this.#handlers).sort();
  }

  async authenticate({ headers, socket }: IncomingMessage): Promise<Caller> {
    const token = /^Bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1];
    const address = socket.remoteAddress ?? "";
    const sessionId = this.#credentials.sessionIdOf(token);
    if (sessionId) await recallRevocation(this.#services.store, this.#credentials, sessionId);
    const { role, name } = this.#credentials.admit({ token }, address);
    return { role, actor: `${name} (http, ${address})` };
  }

  subscribe(listener: (event: SequencedEvent) => void): () => void {
    return this.#bus.subscribe(listener);
  }

  async call<Name extends ServedMethod>(caller: Caller, method: Name, params: unknown): Promise<MethodResult<Name>> {
    if (!Object.hasOwn(this.#handlers, method)) {
      throw new RequestError(
        "unknown_method",
        `There is no method "${method}". The methods are: ${this.methodNames().join(", ")}.`,
      );
    }
    const declaration: MethodDeclaration = methods[method];
    if (declaration.access !== "read" && caller.role !== "admin") {
      throw new RequestError("forbidden", `The read-only token cannot call ${method}. Use the admin token.`);
    }
    if (nestsTooDeep(params)) {
      const message = `The parameters of ${method} nest more than ${MAX_NESTING} levels deep. Flatten them.`;
      throw new RequestError("bad_request", message);
    }
    const parsed = declaration.params.safeParse(params ?? {});
    if (!parsed.success) {
      throw new RequestError(
        "bad_request",
        `The parameters of ${method} are not valid.\n${z.prettifyError(parsed.error)}`,
      );
    }
    const handler = this.#handlers[method] as (params: unknown, actor: string) => unknown;
    // Parsing drops what the declaration leaves out, so nothing internal reaches a client.
    const serve = async (): Promise<unknown> => declaration.result.parse(await handler(parsed.data, caller.actor));
    const result =
      declaration.access !== "change"
        ? serve()
        : this.#audited(caller, method, detailOf(declaration, parsed.data), serve);
    return result.catch(rethrowOutage) as Promise<MethodResult<Name>>;
  }

  /** The entry is stored first, so that no change can happen without one. */
  async #audited({ actor }: Caller, action: string, detail: string, serve: () => Promise<unknown>): Promise<unknown> {
    const { store, redact, log } = this.#services;
    const { id } = await store.transaction((tx) =>
      tx.audit.add({ actor, action, detail: redact(detail), error: UNFINISHED }),
    );
    const conclude = (error: string | null): Promise<void> =>
      store
        .transaction(async (tx) =>
          tx.events.append({ event: "audit.recorded", payload: await tx.audit.conclude(id, error) }),
        )
        .catch((cause: unknown) => log.error({ err: cause, action }, "The outcome of a change could not be audited"));
    try {
      const result = await serve();
      await conclude(isDeclined(result) ? "It has errors, and was not applied." : null);
      return result;
    } catch (error) {
      await conclude(redact(errorMessage(error)));
      throw error;
    }
  }
}

/** A client may try again once the store can write. */
function rethrowOutage(error: unknown): never {
  throw error instanceof StoreError ? new RequestError("unavailable", error.message) : error;
}

function isDeclined(result: unknown): boolean {
  return typeof result === "object" && result !== null && "applied" in result && result.applied === false;
}

function detailOf({ unaudited = [] }: MethodDeclaration, params: unknown): string {
  const shown = Object.entries(params as Record<string, unknown>).flatMap(([key, value]): [string, unknown][] => {
    if (!unaudited.includes(key)) return [[key, value]];
    // Of a set of named values, such as secrets, the names may be told.
    return isRecord(value) ? [[key, Object.keys(value)]] : [];
  });
  return shown.length === 0 ? "" : clip(JSON.stringify(Object.fromEntries(shown)), MAX_DETAIL_CHARS);
}
