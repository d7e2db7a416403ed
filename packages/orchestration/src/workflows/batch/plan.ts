// What a plan's schema cannot say: its units are told apart, are in order, and keep out of each other's way.
import { holds } from "@switchyard/runtime";
import * as z from "zod";

export const unitSchema = z.object({
  name: z.string().regex(/^[a-z0-9][a-z0-9-]*$/),
  task: z.string(),
  paths: z.array(z.string()),
  buildsOn: z.array(z.string()),
});
export type PlannedUnit = z.output<typeof unitSchema>;

/** Each names the units, so that the planner can mend it. */
export function faultsOfPlan(units: readonly PlannedUnit[]): string[] {
  return units.flatMap((unit, index) => {
    const earlier = units.slice(0, index);
    const isEarlier = (name: string): boolean => earlier.some((other) => other.name === name);
    return [
      ...(isEarlier(unit.name) ? [`Two units are named ${unit.name}.`] : []),
      ...unit.buildsOn
        .filter((name) => !isEarlier(name))
        .map((name) => `${unit.name} builds on ${name}, which is not listed before it.`),
      ...unit.paths
        .filter((path) => !isPlainPath(path))
        .map(
          (path) => `${unit.name} owns "${path}". Name a file or folder from the repository's top, with no pattern.`,
        ),
      ...earlier.flatMap((other) => overlapOf(other, unit)),
    ];
  });
}

export function owns({ paths }: PlannedUnit, path: string): boolean {
  return paths.some((owned) => holds(trimmed(owned), path));
}

/** Letter case is ignored, as some disks do. */
function overlapOf(one: PlannedUnit, other: PlannedUnit): string[] {
  const within = (outer: string, inner: string): boolean =>
    holds(trimmed(outer).toLowerCase(), trimmed(inner).toLowerCase());
  const shared = other.paths.find((path) => one.paths.some((held) => within(held, path) || within(path, held)));
  return shared === undefined ? [] : [`${one.name} and ${other.name} overlap at ${shared}. Give it to one of them.`];
}

function isPlainPath(path: string): boolean {
  const parts = trimmed(path).split("/");
  return !/[*?\p{Cc}]/u.test(path) && parts.every((part) => !["", ".", "..", ".git"].includes(part.toLowerCase()));
}

function trimmed(path: string): string {
  return path.replace(/^\.\/|\/$/g, "");
}
