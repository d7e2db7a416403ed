import type { HookAction, HookSettings, HookTarget, MethodHandlers, MethodResult } from "@switchyard/protocol";
import type { Services } from "@switchyard/runtime";

export type HookMethods = MethodHandlers<"hooks.list" | "hooks.calls">;

type Listing = MethodResult<"hooks.list">;

export function hookMethods({ store, config }: Services): HookMethods {
  return {
    "hooks.list"() {
      const { hooks } = config();
      return hooks ? [...mapped(hooks), ...builtIn(hooks)] : [];
    },
    "hooks.calls": (filter) => store.read.hookCalls.list(filter),
  };
}

function mapped({ mappings }: HookSettings): Listing {
  return mappings.map(({ name, credential, filter, action, target }) => ({
    name,
    auth: credential.kind,
    filter: Object.entries(filter).map(([field, value]) => `${field} = ${value}`),
    action: actionInWords(action),
    target: targetInWords(target),
  }));
}

function builtIn({ token, allowedAgentIds }: HookSettings): Listing {
  if (token === undefined || allowedAgentIds.length === 0) return [];
  const action = `a run of ${allowedAgentIds.includes("*") ? "any agent" : allowedAgentIds.join(" or ")}`;
  return [
    { name: "agent", auth: "token", filter: [], action, target: "as the call says" },
    { name: "wake", auth: "token", filter: [], action, target: "owners" },
  ];
}

function actionInWords(action: HookAction): string {
  if (action.kind === "workflow") return `the workflow ${action.workflow}`;
  if (action.kind === "signal") return `the event ${action.event}`;
  return action.kind === "card" ? `a card for ${action.assignee ?? "nobody"}` : `a run of ${action.agentId}`;
}

function targetInWords(target: HookTarget): string {
  return typeof target === "string" ? target : `${target.channel} chat ${target.chatId}`;
}
