// Settings that may stand at several levels, of which the most particular wins.
import type { Path, Source } from "../read/source.ts";

/** From the most general to the most particular. A level that says nothing is undefined. */
export type Levels<Section> = readonly (Section | undefined)[];

export function settingOf<Section, Key extends keyof Section>(
  levels: Levels<Section>,
  key: Key,
): Section[Key] | undefined {
  return levels.findLast((level) => level?.[key] !== undefined)?.[key];
}

/** The setting that wins, and where it is written. */
export function locate<Section extends object, Key extends keyof Section & string>(
  levels: Levels<Section>,
  key: Key,
  source: Source,
): { value: NonNullable<Section[Key]>; path: Path } | undefined {
  const level = levels.findLast((each) => each?.[key] !== undefined);
  const value = level?.[key];
  return level && value !== undefined && value !== null ? { value, path: [...source.pathOf(level), key] } : undefined;
}
