export { leanFetch } from "./lean-fetch.ts";
export { followProxy } from "./proxy.ts";
