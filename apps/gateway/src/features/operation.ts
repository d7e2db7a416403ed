// The methods about the gateway itself.
import type { MethodHandlers } from "@switchyard/protocol";
import { revokeSession } from "../admin/revocations.ts";
import type { LogBuffer } from "../log-buffer.ts";
import { readStatus, type StatusSources } from "../status.ts";

export type OperationMethods = MethodHandlers<
  "status" | "signin.create" | "signin.revoke" | "channels.list" | "channels.reconnect" | "logs.list" | "audit.list"
>;

export function operationFeature(
  sources: StatusSources,
  logs: LogBuffer,
  createSignIn: () => { url: string; expiresAt: number },
): OperationMethods {
  const { runtime, services } = sources;
  return {
    status: () => readStatus(sources),
    "signin.create": createSignIn,
    async "signin.revoke"({ id }) {
      await revokeSession(services.store, id);
      return {};
    },
    "channels.list": () => runtime.accountStatuses(),
    "channels.reconnect"(account) {
      runtime.reconnect(account);
      return {};
    },
    "logs.list": (filter) => logs.list(filter),
    "audit.list": (filter) => services.store.read.audit.list(filter),
  };
}
