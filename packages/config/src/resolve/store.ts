// Which database holds the data.
import type { Config } from "../config.ts";
import { expand, reportUnset } from "../read/variables.ts";
import type { ConfigFile } from "../schema/config.ts";
import { secretsInside } from "../secrets/names.ts";
import type { Context } from "./context.ts";

const URL_VARIABLE = "SWITCHYARD_STORE_URL";
const PATH = ["store", "url"];
const REMEDY =
  "Write postgres://USER:PASSWORD@HOST:5432/DATABASE, with special characters in the password as %XX. " +
  "Remove it to use SQLite.";

export function resolveStore(section: NonNullable<ConfigFile["store"]>, context: Context): Config["store"] {
  const { connections = 10, leaseSeconds = 10 } = section;
  return { url: resolveUrl(section.url, context), connections, leaseMs: Math.round(leaseSeconds * 1000) };
}

function resolveUrl(template: string | undefined, context: Context): string | undefined {
  const { source, variables, envFile, secrets } = context;
  const written = template ?? variables.get(URL_VARIABLE);
  if (written === undefined) return undefined;
  const { text, unset } = expand(written, (name) => variables.get(name));
  const url = text.trim();
  reportUnset(source, PATH, unset, envFile);
  // The password alone is often a word such as "postgres", which must not be masked wherever it appears.
  if (secretsInside(url).length > 0) secrets.add(url);
  if (unset.length === 0 && !isPostgresUrl(url)) {
    source.error(PATH, `${template === undefined ? URL_VARIABLE : "This"} is not a Postgres URL.`, REMEDY);
  }
  return url;
}

export function isPostgresUrl(url: string): boolean {
  // A socket's folder is given as ?host=, which leaves the host empty.
  return /^postgres(ql)?:\/\//i.test(url) && URL.canParse(url.replace("@/", "@localhost/"));
}
