// The features that make work last beyond a conversation, with the admin methods that serve them.
import type { Feature, Services } from "@switchyard/runtime";
import { type BoardMethods, boardMethods } from "./board/admin.ts";
import { boardChatFeature } from "./board/chat/feature.ts";
import { boardFeature } from "./board/feature.ts";
import { type HookMethods, hookMethods } from "./hooks/admin.ts";
import { hooksFeature } from "./hooks/feature.ts";
import { type ScheduleMethods, scheduleMethods } from "./schedules/admin.ts";
import { schedulesFeature } from "./schedules/feature.ts";

export { HookReceiver } from "./hooks/receiver.ts";

export type OrchestrationMethods = BoardMethods & HookMethods & ScheduleMethods;

export function orchestrationFeatures(services: Services): Feature[] {
  return [boardFeature(services), schedulesFeature(services), hooksFeature(services), boardChatFeature(services)];
}

export function orchestrationMethods(services: Services): OrchestrationMethods {
  return { ...boardMethods(services), ...scheduleMethods(services), ...hookMethods(services) };
}
