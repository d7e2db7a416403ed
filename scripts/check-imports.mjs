// Enforces which package may import which. Usage: node scripts/check-imports.mjs [ROOT]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { parseAst } from "vitest/node";

const CORE = ["protocol", "routing", "config", "store", "models", "agent", "tools", "channels"];

/**
 * `imports`: the packages that it may import; its tests may also import testkit.
 * `interfaceOnly`: of these packages it may take types, and what the named file exports.
 * `sql`: it may use the database libraries. `browser`: its src/ may use no module of Node's.
 */
const RULES = {
  "packages/protocol": { imports: [], browser: true },
  "packages/routing": { imports: ["protocol"] },
  "packages/config": { imports: ["protocol", "routing"] },
  "packages/store": { imports: ["protocol", "migrations"], sql: true },
  "packages/net": { imports: ["protocol"] },
  "packages/models": { imports: ["protocol", "net"] },
  "packages/agent": { imports: ["protocol", "models"] },
  "packages/tools": { imports: ["protocol", "agent"] },
  "packages/channels": { imports: ["protocol", "net"] },
  "packages/runtime": { imports: CORE, interfaceOnly: { channels: "packages/channels/src/channel.ts" } },
  "packages/orchestration": { imports: ["protocol", "config", "store", "agent", "tools", "runtime"] },
  "packages/importer": { imports: ["protocol", "routing", "config", "store", "runtime", "orchestration"] },
  "packages/testkit": { imports: ["protocol"] },
  "apps/gateway": { imports: [...CORE, "net", "runtime", "orchestration"] },
  // The console exports only its build script.
  "apps/cli": { imports: ["protocol", "config", "routing", "gateway", "importer", "console"] },
  "apps/console": { imports: ["protocol"], browser: true },
  migrations: { imports: [], sql: true },
  tests: { imports: [...CORE, "runtime", "orchestration", "gateway"] },
};

const SQL_LIBRARY = /^(kysely|better-sqlite3)(\/|$)/;
const TEST_FILE = /\.(test|fixture)\.tsx?$/;
const OUR_PACKAGE = /^@switchyard\/([^/]+)(\/.*)?$/;
const EVERYTHING = "*";

const root = resolve(process.argv[2] ?? join(import.meta.dirname, ".."));

function entriesOf(folder) {
  return existsSync(join(root, folder)) ? readdirSync(join(root, folder), { withFileTypes: true }) : [];
}

function sourceFiles(folder) {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(\..*|node_modules|dist)$/.test(entry.name) ? [] : sourceFiles(path);
    return /\.[cm]?[jt]sx?$/.test(entry.name) ? [path] : [];
  });
}

function parse(file) {
  const text = readFileSync(join(root, file), "utf8");
  return { text, program: parseAst(text, { lang: file.endsWith("x") ? "tsx" : "ts" }, file) };
}

function* nodesUnder(node) {
  yield node;
  for (const child of Object.values(node)) {
    if (typeof child === "object" && child !== null) yield* nodesUnder(child);
  }
}

/** The names that an import takes at run time. */
function valuesOf(node) {
  const isType = ({ type, importKind, exportKind }) => type === "TSImportType" || (importKind ?? exportKind) === "type";
  if (isType(node)) return [];
  if (!node.specifiers?.length) return [EVERYTHING];
  return node.specifiers
    .filter((specifier) => !isType(specifier))
    .map(({ type, imported, local }) => (type === "ExportSpecifier" ? local : imported)?.name ?? EVERYTHING);
}

function importsOf(file) {
  const { text, program } = parse(file);
  return [...nodesUnder(program)].flatMap((node) => {
    const source = node.callee?.name === "require" ? node.arguments[0] : node.source;
    const specifier = source?.value ?? source?.quasis?.[0].value.cooked;
    if (typeof specifier !== "string") return [];
    return [{ specifier, values: valuesOf(node), line: text.slice(0, node.start).split("\n").length }];
  });
}

function exportsOf(file) {
  return parse(file)
    .program.body.filter(({ type, declaration }) => type === "ExportNamedDeclaration" && declaration)
    .flatMap(({ declaration }) => declaration.declarations ?? [declaration])
    .map(({ id }) => id.name);
}

/** Why this import is not allowed, if it is not. */
function objection(folder, file, { specifier, values }) {
  const rule = RULES[folder];
  const isTest = folder === "tests" || TEST_FILE.test(file);

  if (specifier.startsWith(".")) {
    if (TEST_FILE.test(specifier) && !isTest) return "only tests may import a test or a fixture";
    const staysInside = `${join(dirname(file), specifier)}/`.startsWith(`${folder}/`);
    return staysInside ? undefined : `a relative import may not leave ${folder}; import the package by its name`;
  }
  const runsInBrowser = rule.browser && file.startsWith(`${folder}/src/`) && !isTest;
  if (isBuiltin(specifier) && runsInBrowser) return `${folder} must run in a browser`;
  if (SQL_LIBRARY.test(specifier) && !rule.sql && !isTest) return "only the store and the migrations hold SQL";

  const [, target, subpath] = OUR_PACKAGE.exec(specifier) ?? [];
  if (target === undefined || target === basename(folder) || (target === "testkit" && isTest)) return undefined;
  if (!rule.imports.includes(target)) return `${folder} may import ${rule.imports.join(", ") || "no other package"}`;

  const interfaceFile = rule.interfaceOnly?.[target];
  if (interfaceFile === undefined) return undefined;
  const allowed = exportsOf(interfaceFile);
  if (subpath === undefined && values.every((name) => allowed.includes(name))) return undefined;
  return `${folder} may take only types, and by name what ${interfaceFile} exports`;
}

function violationsIn(folder) {
  const files = sourceFiles(folder);
  if (!RULES[folder]) return files.length > 0 ? [`${folder}: add its row to the table in check-imports.mjs`] : [];
  return files.flatMap((file) =>
    importsOf(file).flatMap((found) => {
      const reason = objection(folder, file, found);
      return reason ? [`${file}:${found.line}: "${found.specifier}": ${reason}`] : [];
    }),
  );
}

const foldersOnDisk = ["apps", "packages"].flatMap((parent) =>
  entriesOf(parent)
    .filter((entry) => entry.isDirectory())
    .map((entry) => `${parent}/${entry.name}`),
);
const violations = [...new Set([...Object.keys(RULES), ...foldersOnDisk])].flatMap(violationsIn);
for (const violation of violations) console.error(violation);
if (violations.length > 0) process.exitCode = 1;
else console.log("Every import goes in an allowed direction.");
