/** The gateway cannot start. The message has the cause and the remedy. */
export class StartError extends Error {}
