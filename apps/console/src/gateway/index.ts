export { CallError } from "./connection.ts";
export * from "./hooks.ts";
