export { type Gateway, type GatewayOptions, startGateway } from "./gateway.ts";
export { lockHome, openStore } from "./home.ts";
export { StartError } from "./start-error.ts";
