import { fileTools } from "@switchyard/tools";
import type { Feature } from "./feature.ts";

export const filesFeature: Feature = { tools: () => fileTools };
