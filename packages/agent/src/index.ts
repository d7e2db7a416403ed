export { visibleAnswer, visibleDraft } from "./answer.ts";
export { openCalls } from "./history.ts";
export type { LoopHost, LoopOutcome } from "./host.ts";
export { runLoop } from "./loop.ts";
export { buildSystemPrompt, promptFileNames } from "./prompt.ts";
export { defineTool, type Footprint, LOOKS_AT_WORKSPACE, type Tool, ToolError, type ToolOutput } from "./tool.ts";
