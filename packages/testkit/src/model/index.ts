export type * from "./script.ts";
export { type ModelServer, startModelServer } from "./server.ts";
