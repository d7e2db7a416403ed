export { type SlackPlatform, startSlackPlatform } from "./platform.ts";
export { type SlackServer, startSlack } from "./server.ts";
export { SLACK_SCOPES } from "./web-api.ts";
export { signSlackRequest } from "./webhooks.ts";
export { SLACK } from "./workspace.ts";
