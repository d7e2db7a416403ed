// The folders of skills and specialists that agents share. What is in them steers agents, so none should write there.
import { homePaths, resolvePath } from "../home.ts";
import { ancestorsOf } from "../locations.ts";
import type { Path } from "../read/source.ts";
import type { ConfigFile } from "../schema/config.ts";
import { ownSpecialistsFolder } from "../specialists/catalog.ts";
import type { Context } from "./context.ts";
import type { Roster } from "./roster.ts";

type Kind = "skills" | "specialists";

interface PlacedFolder {
  location: string;
  path: Path;
}

/** The higher rank first. */
export function sharedFolders(kind: Kind, file: ConfigFile, context: Context): string[] {
  return [...new Set(placeFolders(kind, file, context).map(({ location }) => location))];
}

function placeFolders(kind: Kind, file: ConfigFile, { home, env, source }: Context): PlacedFolder[] {
  const section = (kind === "skills" ? file.skills?.load : file.specialists) ?? {};
  const extra = (section.extraDirs ?? []).map((folder, index) => ({
    location: resolvePath(folder, home, env),
    path: [...source.pathOf(section), "extraDirs", index],
  }));
  return [{ location: homePaths(home)[kind], path: [] }, ...extra];
}

export function checkSharedFolders(file: ConfigFile, roster: Roster, context: Context): void {
  const members = [...roster.members.values()];
  const own = members
    .map(({ agentDir, path }) => ({ location: ownSpecialistsFolder(agentDir.location), path }))
    .filter(({ location }) => context.locate(location).exists);
  const folders = {
    skills: placeFolders("skills", file, context),
    specialists: [...own, ...placeFolders("specialists", file, context)],
  };
  const workspaces = members.map((member) => ({ member, ...context.locate(member.workspace.location) }));
  const membersAt = new Map(workspaces.map(({ member, location }) => [location, member]));
  const membersBelow = new Map(
    workspaces.toReversed().flatMap(({ member, location }) => ancestorsOf(location).map((folder) => [folder, member])),
  );

  for (const [kind, placed] of Object.entries(folders)) {
    for (const { location, path } of placed) {
      const real = context.locate(location).location;
      const [outer] = ancestorsOf(real).flatMap((folder) => membersAt.get(folder) ?? []);
      const found = outer ?? membersBelow.get(real);
      if (!found) continue;
      const relation = `${outer ? "lies inside" : "contains"} the workspace of "${found.id}"`;
      context.source.warn(
        path.length > 0 ? path : (found.workspace.setAt ?? []),
        `The ${kind} folder ${location} ${relation}, so that agent can write the instructions that agents follow.`,
        "Keep the folder apart from every workspace.",
      );
    }
  }
}
