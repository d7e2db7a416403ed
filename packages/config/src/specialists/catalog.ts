// An agent's specialists: those of its own folder, of the shared folders, and the built-in ones, in that rank.
import { join } from "node:path";
import type { Diagnostic, Specialist } from "@switchyard/protocol";
import type { AgentConfig } from "../config.ts";
import { BUILT_IN_SPECIALISTS } from "./built-in.ts";
import { type FileReading, warning } from "./definition.ts";
import { WHOLE_FILE } from "./fields.ts";
import { fit, type Host } from "./fit.ts";
import { SpecialistFolder } from "./folder.ts";

type Listing = ReturnType<AgentConfig["specialists"]>;
type Folders = (readonly FileReading[])[];

export function ownSpecialistsFolder(agentDir: string): string {
  return join(agentDir, "specialists");
}

/** Nothing is read until an agent's specialists are asked for. All agents share what the shared folders hold. */
export function specialistCatalog(sharedPaths: string[]): (host: Host) => AgentConfig["specialists"] {
  const shared = sharedPaths.map((path) => new SpecialistFolder(path));
  return (host) => {
    let own: SpecialistFolder | undefined;
    let last: { folders: Folders; listing: Listing } | undefined;
    return () => {
      own ??= new SpecialistFolder(ownSpecialistsFolder(host.agentDir));
      const folders = [own, ...shared].map((folder) => folder.read());
      if (!last?.folders.every((readings, index) => readings === folders[index])) {
        last = { folders, listing: merge(folders, host) };
      }
      return last.listing;
    };
  };
}

function merge(folders: Folders, host: Host): Listing {
  const byName = new Map<string, Specialist>();
  const problems: Diagnostic[] = [];
  for (const readings of folders) {
    const siblings = new Map<string, string>();
    for (const { definition, problems: found } of readings) {
      if (!definition) {
        problems.push(...found);
        continue;
      }
      const { name, file } = definition.specialist;
      const rival = siblings.get(name);
      if (rival) {
        const message = `The name "${name}" is taken by ${rival}. This specialist is left out.`;
        problems.push(warning(file, WHOLE_FILE, message, "Give each its own name."));
      } else if (!byName.has(name)) {
        siblings.set(name, file);
        problems.push(...found);
        byName.set(name, fit(definition, host, problems));
      }
    }
  }
  const all = [...byName.values(), ...BUILT_IN_SPECIALISTS.filter(({ name }) => !byName.has(name))];
  const used = new Set(all.map(({ file }) => file));
  return {
    all: all.sort((one, other) => (one.name < other.name ? -1 : 1)),
    problems: [
      ...problems.filter(({ file }) => !used.has(file)),
      ...onceEach(problems.filter(({ file }) => used.has(file))),
    ],
  };
}

/** A collection of a hundred files that all have a `color` gives one warning. */
function onceEach(problems: Diagnostic[]): Diagnostic[] {
  const groups = new Map<string, { first: Diagnostic; others: number }>();
  for (const problem of problems) {
    const identity = `${problem.key.toLowerCase()} ${problem.message}`;
    const group = groups.get(identity);
    if (group) group.others++;
    else groups.set(identity, { first: problem, others: 0 });
  }
  return [...groups.values()].map(({ first, others }) =>
    others === 0 ? first : { ...first, message: `${first.message} The same holds for ${others} more.` },
  );
}

/** The problems of every agent's specialists, each once. */
export function specialistProblems(agents: Iterable<AgentConfig>): Diagnostic[] {
  const problems = [...agents].flatMap((agent) => agent.specialists().problems);
  return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
}
