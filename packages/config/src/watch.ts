// Tells when any of a set of files may have changed, without polling.
import { type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { errorCode } from "@switchyard/protocol";
import { ancestorsOf, createLocator } from "./locations.ts";

export interface Watch {
  close(): void;
}

/**
 * Watches what exists now, so the caller starts a new watch after each change.
 *
 * A file's folder shows it being created or replaced. The file itself shows edits that bypass the folder, as when it
 * alone is mounted into a container.
 */
export function watchFiles(files: Iterable<string>, onChange: () => void, onError: (error: unknown) => void): Watch {
  const watchers: FSWatcher[] = [];
  function start(path: string, names?: ReadonlySet<string>): void {
    try {
      // The store is in the home too and changes with every commit, which must cost no more than this look-up.
      const watcher = watch(path, { persistent: false }, (_, name) => {
        if (!names || name === null || names.has(name)) onChange();
      });
      watchers.push(watcher.on("error", onError));
    } catch (error) {
      if (errorCode(error) === "ENOENT") onChange();
      else onError(error);
    }
  }

  const namesByFolder = new Map<string, Set<string>>();
  const locate = createLocator();
  for (const file of files) {
    const real = locate(file);
    if (real.exists) start(file);
    for (const location of new Set([file, real.location])) {
      // For a file whose folder is missing, this is the first folder on the way that has yet to appear.
      const entry = ancestorsOf(location).find((path) => locate(dirname(path)).exists) ?? location;
      const folder = dirname(entry);
      // A folder reports its own removal under its own name.
      const names = namesByFolder.get(folder) ?? new Set([basename(folder)]);
      namesByFolder.set(folder, names.add(basename(entry)));
    }
  }
  for (const [folder, names] of namesByFolder) start(folder, names);

  return {
    close() {
      for (const watcher of watchers) watcher.close();
    },
  };
}
