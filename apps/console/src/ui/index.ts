// Markdown and Transcript are left out, so that only the views that import their files load the parser.
export * from "./change-button.tsx";
export * from "./format.ts";
export * from "./layout.tsx";
export * from "./nonce.ts";
export * from "./run-row.tsx";
export * from "./states.tsx";
export * from "./status.tsx";
export * from "./time.tsx";
export * from "./use-param.ts";
