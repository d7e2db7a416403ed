export * from "./binding.ts";
export { normalizeAccountId, normalizeChannel, normalizeId } from "./ids.ts";
export * from "./never-wins.ts";
export * from "./router.ts";
