// Bundling strips libraries of their licence files, and most licences require that the text travels with the code.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
// The driver is installed as a package of its own. Types and build tools leave no code behind.
const NOT_BUNDLED = /^(better-sqlite3|esbuild|vite|@vitejs\/.*|@types\/.*)$/;
const RULE = "=".repeat(80);
const HEADING = "Switchyard's bundle holds code from these libraries, each under its own licence.\n";

/** The folder of `name` as seen from the package in `folder`. Undefined if it is not installed. */
function locate(name, folder) {
  // The slash keeps a library that is named like one of Node's modules from being taken for it.
  const places = createRequire(join(folder, "package.json")).resolve.paths(`${name}/`);
  const found = places.map((place) => join(place, name)).find((path) => existsSync(join(path, "package.json")));
  return found && realpathSync(found);
}

function notice(folder, { name, version, license }) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  const terms = license?.type ?? license;
  if (!terms && texts.length === 0) throw new Error(`${name} ${version} states no licence, so it cannot be bundled.`);
  const body = texts.join("\n\n") || "Its package names this licence and holds no text of it.";
  return `${RULE}\n${name} ${version} (${terms ?? "see below"})\n\n${body}\n`;
}

/** One text with the licence of every library that the packages in `folders` depend on, however indirectly. */
export function licenceNotices(folders) {
  const notices = new Set();
  // The set grows while it is walked.
  const packages = new Set(folders.filter((folder) => existsSync(join(folder, "package.json"))));
  for (const folder of packages) {
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    if (!manifest.private) notices.add(notice(folder, manifest));
    // An app is built, never installed, so it may list what it bundles among its development dependencies.
    const development = folders.includes(folder) ? manifest.devDependencies : {};
    const names = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies, ...development });
    for (const name of names.filter((candidate) => !NOT_BUNDLED.test(candidate))) {
      const dependency = locate(name, folder);
      if (dependency) packages.add(dependency);
    }
  }
  return [HEADING, ...[...notices].sort((a, b) => a.localeCompare(b, "en"))].join("\n");
}
