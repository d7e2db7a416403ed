export { type Gateway, type GatewayOptions, startGateway } from "./gateway.ts";
export { StartError } from "./start-error.ts";
