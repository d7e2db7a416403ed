// The features that make work last beyond a conversation, with the admin methods that serve them.
import type { Feature, Services } from "@switchyard/runtime";
import { type BoardMethods, boardMethods } from "./board/admin.ts";
import { boardFeature } from "./board/feature.ts";

export type OrchestrationMethods = BoardMethods;

export function orchestrationFeatures(services: Services): Feature[] {
  return [boardFeature(services)];
}

export function orchestrationMethods(services: Services): OrchestrationMethods {
  return { ...boardMethods(services) };
}
