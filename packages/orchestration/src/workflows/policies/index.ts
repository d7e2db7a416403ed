// The decisions that the engine leaves to policies. Each is a pure function, and can be replaced by itself.
import { type QualityPolicy, threeReturns } from "./quality.ts";
import { backOffThenFail, type RetryPolicy } from "./retry.ts";
import { byCapabilityThenRule, type RoutingPolicy } from "./routing.ts";

export interface Policies {
  routing: RoutingPolicy;
  quality: QualityPolicy;
  retry: RetryPolicy;
}

export const USUAL_POLICIES: Policies = {
  routing: byCapabilityThenRule,
  quality: threeReturns,
  retry: backOffThenFail,
};
