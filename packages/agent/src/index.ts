export { visibleAnswer, visibleDraft } from "./answer.ts";
export type { LoopHost, LoopOutcome } from "./host.ts";
export { runLoop } from "./loop.ts";
export { buildSystemPrompt, promptFileNames } from "./prompt.ts";
export { defineTool, type Tool, ToolError, type ToolOutput } from "./tool.ts";
