// What the commands that edit the configuration use. The gateway does not load this entry.
export { addAgent, removeAgent } from "./agents.ts";
export { addBinding, bindingsRemoverAt, removeBindings } from "./bindings.ts";
export { type Change, changeConfig, type Edit } from "./change.ts";
export { exportAgent, renderPortable } from "./portable/export.ts";
export { importAgent, readPortable } from "./portable/import.ts";
export { getSetting, type Setting, setSetting, unsetSetting } from "./settings.ts";
export * from "./setup.ts";
export { isNewHome } from "../first-start.ts";
export { BUILT_IN_PROVIDERS } from "../resolve/built-in-providers.ts";
