export { visibleAnswer, visibleDraft } from "./answer.ts";
export type { ContextEngine } from "./context/engine.ts";
export type { Compaction, ContextHost, ContextSettings } from "./context/host.ts";
export { SUMMARY_ID, SummarisingEngine } from "./context/summarising-engine.ts";
export { openCalls, unansweredCalls } from "./history.ts";
export type { LoopHost, LoopOutcome, RequestWith } from "./host.ts";
export { runLoop } from "./loop.ts";
export { buildSystemPrompt, fitFile, promptFileNames } from "./prompt.ts";
export { defineTool, type Footprint, LOOKS_AT_WORKSPACE, type Tool, ToolError, type ToolOutput } from "./tool.ts";
