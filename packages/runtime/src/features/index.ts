// The features that every gateway has. Their tools are offered in this order.
import type { Services } from "../services.ts";
import { approvalsFeature } from "./approvals.ts";
import type { Feature } from "./feature.ts";
import { filesFeature } from "./files.ts";
import { recallFeature } from "./recall.ts";
import { sessionsFeature } from "./sessions.ts";

export function builtInFeatures(services: Services): Feature[] {
  return [filesFeature, sessionsFeature, approvalsFeature(services), recallFeature(services)];
}
