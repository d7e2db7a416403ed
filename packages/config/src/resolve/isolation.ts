// Checks that no agent can reach another's files, or anyone's keys, through its own folders.
import { statSync } from "node:fs";
import { errorMessage } from "@switchyard/protocol";
import { ancestorsOf } from "../locations.ts";
import type { Path } from "../read/source.ts";
import type { Context } from "./context.ts";
import type { Member, Roster } from "./roster.ts";

interface Claim {
  agent: Member;
  role: "workspace" | "agentDir";
  /** With links followed. */
  location: string;
}

export function checkIsolation(roster: Roster, { source, home, locate }: Context): void {
  const aroundHome = new Set(ancestorsOf(locate(home).location));
  const aroundConfig = new Set(ancestorsOf(locate(source.file).location));
  const claims: Claim[] = [];
  for (const agent of roster.members.values()) {
    for (const role of ["workspace", "agentDir"] as const) {
      const { location, isObstructed } = locate(agent[role].location);
      const claim = { agent, role, location };
      let problem = isObstructed ? findObstacle(location) : undefined;
      if (role === "workspace" && aroundConfig.has(claim.location)) problem = "contains this configuration file";
      if (aroundHome.has(claim.location)) problem = "contains the home, with every key and conversation";

      if (problem) source.error(keyOf(claim), `The ${describe(claim)} ${problem}.`, "Choose another folder.");
      else claims.push(claim);
    }
  }

  const firstClaims = new Map(claims.toReversed().map((claim) => [claim.location, claim]));
  for (const inner of claims) {
    const outer = ancestorsOf(inner.location)
      .map((location) => firstClaims.get(location))
      .find((claim) => claim && conflicts(claim, inner));
    if (!outer) continue;
    const relation = outer.location === inner.location ? "is the same folder as" : "lies inside";
    source.error(
      keyOf(inner.agent[inner.role].setAt ? inner : outer),
      `The ${describe(inner)} ${relation} the ${describe(outer)}.`,
      "Give each a folder of its own, side by side.",
    );
  }
}

/** An agentDir may hold its own agent's workspace, since the file tools cannot climb out of that. */
function conflicts(outer: Claim, inner: Claim): boolean {
  if (outer === inner) return false;
  return outer.agent !== inner.agent || outer.role === "workspace" || outer.location === inner.location;
}

function findObstacle(location: string): string | undefined {
  try {
    const stats = statSync(location, { throwIfNoEntry: false });
    return stats && !stats.isDirectory() ? "is a file, not a folder" : undefined;
  } catch (error) {
    return `cannot be reached: ${errorMessage(error)}`;
  }
}

function keyOf({ agent, role }: Claim): Path {
  return agent[role].setAt ?? agent.path;
}

function describe({ agent, role, location }: Claim): string {
  return `${role} of "${agent.id}" (${location})`;
}
