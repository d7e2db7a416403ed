// Slash commands come from the app's manifest, where some names are not to be had.

/** Takes any command as its first word, for workspaces where another app has the short name. */
const UMBRELLA = "/switchyard";
const ALIASES = new Map([["/agentstatus", "/status"]]);

/** Rewrites a line that opens with one of Slack's names for a command, and leaves any other as it is. */
export function toGatewayCommand(line: string): string {
  const [first = ""] = line.split(/\s/, 1);
  const rest = line.slice(first.length);
  if (first === UMBRELLA) return `/${rest.trim().replace(/^\//, "") || "help"}`;
  return (ALIASES.get(first) ?? first) + rest;
}
