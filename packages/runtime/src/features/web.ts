import { webFetchTool, webSearchTool } from "@switchyard/tools";
import type { Feature } from "./feature.ts";

export const webFeature: Feature = {
  tools: ({ web }) => [...(web.fetch.enabled ? [webFetchTool] : []), ...(web.search ? [webSearchTool] : [])],
};
