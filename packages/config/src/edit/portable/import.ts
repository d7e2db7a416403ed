// Adds an agent from a file that someone else may have written.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage, RequestError } from "@switchyard/protocol";
import { ConfigError } from "../../diagnostics.ts";
import { readTextFile } from "../../files.ts";
import { createPrivateFolder } from "../../home.ts";
import type { LoadOptions } from "../../load.ts";
import { addAgent } from "../agents.ts";
import { type Change, changeConfig, type Edit, rehearse } from "../change.ts";
import { toPlainData } from "../plain-data.ts";
import type { Section } from "../written.ts";
import {
  FORMAT,
  INSTRUCTIONS,
  LOCAL_KEYS,
  MEMORY,
  type PortableAgent,
  type PortableFile,
  portableSchema,
} from "./format.ts";

/** These give an agent no program, right, money or secret that one made by hand would lack. */
const HARMLESS_KEYS = ["name", "description", "model", "userTimezone", "timezone", "skills", "silentReply"];

export interface Import {
  /** Default: the id in the file. */
  id?: string;
  /** In place of the file's own keys. */
  entry: Section;
  isTrusted: boolean;
}

export function readPortable(file: string): PortableAgent {
  const content = readTextFile(file);
  if (content.kind === "missing") throw new RequestError("not_found", `${file} does not exist. Check the path.`);
  if (content.kind === "unreadable") {
    throw new RequestError("bad_request", `${file}: ${content.message} ${content.remedy}`);
  }
  const refuse = (cause: string): RequestError =>
    new RequestError("bad_request", `${file} is no ${FORMAT} file: ${cause}. \`switchyard agents export\` writes one.`);

  const data = toPlainData(content.text);
  if (data === null) throw refuse("it is empty, or not valid YAML");
  const parsed = portableSchema.safeParse(data);
  if (!parsed.success) throw refuse(`its ${parsed.error.issues[0]?.path.join(".") || "content"} is missing or wrong`);
  const stray = parsed.data.files.find(({ path }) => !isAllowed(path));
  if (stray) throw refuse(`${stray.path} is no instruction, skill or memory inside a workspace`);
  return parsed.data;
}

/** The files come first, since a running gateway would put starter files into an empty workspace. */
export function importAgent(options: LoadOptions, portable: PortableAgent, choices: Import): Change<string> {
  const given = Object.entries(portable.agent).filter(
    ([key]) => ![...LOCAL_KEYS, ...Object.keys(choices.entry)].some((own) => own.toLowerCase() === key.toLowerCase()),
  );
  if (!choices.isTrusted) checkHarmless(given);
  const entry = { ...Object.fromEntries(given), ...choices.entry };
  const edit: Edit<string> = (draft) => addAgent(draft, choices.id ?? portable.id, entry);

  const { config, diagnostics, result: id } = rehearse(options, edit);
  const workspace = config?.agents.get(id)?.workspace;
  if (!workspace) throw new ConfigError(diagnostics);
  makeEmptyWorkspace(workspace);
  try {
    for (const file of portable.files) unpack(file, workspace);
    return changeConfig(options, edit);
  } catch (error) {
    for (const name of [...INSTRUCTIONS, ...MEMORY]) rmSync(join(workspace, name), { recursive: true, force: true });
    throw error;
  }
}

function isAllowed(path: string): boolean {
  const parts = path.split("/");
  const isPlain = parts.every((part) => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(part));
  return isPlain && [...INSTRUCTIONS, ...MEMORY].includes(parts[0] ?? "");
}

function checkHarmless(entries: [string, unknown][]): void {
  const keys = entries
    .filter(([key, value]) => !HARMLESS_KEYS.includes(key) || JSON.stringify(value).includes("${"))
    .map(([key]) => key);
  if (keys.length === 0) return;
  const cause = `The file sets ${keys.join(", ")}, which can start programs, widen rights or read your variables.`;
  throw new RequestError("conflict", `${cause} Read those keys, then add --trust.`);
}

function makeEmptyWorkspace(workspace: string): void {
  if (existsSync(workspace) && readdirSync(workspace).length > 0) {
    throw new RequestError("conflict", `${workspace} holds files already. Choose another id, or another --workspace.`);
  }
  try {
    createPrivateFolder(workspace);
  } catch (error) {
    throw new RequestError("unavailable", `${workspace} cannot be made: ${errorMessage(error)}. Choose another.`);
  }
}

function unpack({ path, executable, text = "", base64 }: PortableFile, workspace: string): void {
  const location = join(workspace, path);
  try {
    mkdirSync(dirname(location), { recursive: true });
    const content = base64 === undefined ? text : Buffer.from(base64, "base64");
    writeFileSync(location, content, { flag: "wx", mode: executable ? 0o755 : 0o644 });
  } catch (error) {
    throw new RequestError("unavailable", `${location} was not written: ${errorMessage(error)}. Nothing was added.`);
  }
}
