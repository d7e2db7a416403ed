import type { Config } from "../config.ts";
import type { ConfigFile } from "../schema/config.ts";

export function resolveTeams({ teams = {} }: ConfigFile): Config["teams"] {
  const { tool = false, maxTeammates = 8, maxLive = 3, maxExchanges = 100, planApproval = true } = teams;
  const { receiptSeconds = 120, checks = {} } = teams;
  return { tool, maxTeammates, maxLive, maxExchanges, planApproval, receiptSeconds, checks };
}
