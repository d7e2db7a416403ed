import type { Finding } from "@switchyard/protocol";
import { type Context, NEEDS_CONFIG, NEEDS_NETWORK, reporterFor } from "./check.ts";
import { probeChannel } from "./probes.ts";

const report = reporterFor("channels");

export async function checkChannels({ config, isOffline, timeoutMs }: Context): Promise<Finding[]> {
  if (!config) return [report.skipped("channels", NEEDS_CONFIG)];
  if (config.accounts.length === 0) {
    return [report.skipped("channels", "None is on. The agents answer in the console and the terminal.")];
  }
  const checks = config.accounts.map(async (account) => {
    const { channel, accountId } = account.connection;
    if (isOffline) return [report.skipped(`${channel}/${accountId}`, NEEDS_NETWORK)];
    return (await probeChannel(account, { timeoutMs })).findings;
  });
  return (await Promise.all(checks)).flat();
}
