export { type ImportOptions, importOpenClaw } from "./import.ts";
export { type Finding, ImportError, type ImportReport } from "./report.ts";
