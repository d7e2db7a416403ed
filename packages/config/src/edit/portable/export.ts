// Packs one agent's entry, instructions and skills, and leaves its secrets behind.
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { errorMessage, isRecord, RequestError } from "@switchyard/protocol";
import { stringify } from "yaml";
import { ConfigError } from "../../diagnostics.ts";
import { decodeText } from "../../files.ts";
import { type LoadOptions, loadConfig } from "../../load.ts";
import { createRedactor, REDACTED } from "../../redact.ts";
import { KEY_SHAPES, MASK, secretValuesIn } from "../../secrets/find.ts";
import { agentCalled, declareMain, writtenAgents } from "../agents.ts";
import { readSaved } from "../change.ts";
import { maskedDraft } from "../settings.ts";
import {
  FORMAT,
  INSTRUCTIONS,
  LOCAL_KEYS,
  MAX_FILES,
  MEMORY,
  type PortableAgent,
  type PortableFile,
} from "./format.ts";

/** As base64 this still fits the limit on a file that is read. */
const MAX_BYTES = 2.5 * 2 ** 20;
const PRIVATE_NAME =
  /^\.|^(node_modules|__pycache__|id_(rsa|ecdsa|ed25519)|(credentials?|secrets?|tokens?)(\.(json|ya?ml|txt))?)$|\.(env|pem|key|p12|pfx)$/i;

export interface Export {
  portable: PortableAgent;
  /** What was left out or changed on the way. */
  notes: string[];
}

interface Packing {
  workspace: string;
  redact: (text: string) => string;
  files: PortableFile[];
  notes: string[];
  bytes: number;
}

export function exportAgent(options: LoadOptions, name: string, { withMemory = false } = {}): Export {
  const { config, diagnostics } = loadConfig(options);
  if (!config) throw new ConfigError(diagnostics);
  const secrets = [...config.secrets, ...secretValuesIn(readSaved(options).saved)];
  const draft = maskedDraft(options, secrets);
  declareMain(draft);
  const { id, entry } = agentCalled(writtenAgents(draft), name);
  const workspace = config.agents.get(id)?.workspace;
  if (!workspace) throw new RequestError("conflict", `The id of "${name}" is a variable. Write it out.`);

  const redactKnown = createRedactor(secrets);
  const redact = (text: string): string => redactKnown(text).replace(KEY_SHAPES, REDACTED);
  const packing: Packing = { workspace, redact, files: [], notes: [], bytes: 0 };
  const shared = Object.entries(entry).filter(([key]) => !LOCAL_KEYS.includes(key));
  const agent = Object.fromEntries(shared.map(([key, value]) => [key, withVariables(value, [id, key], packing.notes)]));
  for (const path of withMemory ? [...INSTRUCTIONS, ...MEMORY] : INSTRUCTIONS) pack(path, packing);
  return { portable: { format: FORMAT, id, agent, files: packing.files }, notes: packing.notes };
}

export function renderPortable(portable: PortableAgent): string {
  const heading = "# A Switchyard agent. Read it, then add it with `switchyard agents add --from FILE`.";
  return `${heading}\n${stringify(portable, { lineWidth: 0, aliasDuplicateObjects: false })}`;
}

/** Each secret becomes a reference, which whoever adds the agent is then asked to set. */
function withVariables(value: unknown, keys: string[], notes: string[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withVariables(item, [...keys, String(index)], notes));
  if (isRecord(value)) {
    const entries = Object.entries(value).map(([key, item]) => [key, withVariables(item, [...keys, key], notes)]);
    return Object.fromEntries(entries);
  }
  if (typeof value !== "string" || value.search(MASK) < 0) return value;
  const variable = ["AGENT", ...keys].join("_").toUpperCase().replace(/\W/g, "_");
  notes.push(`The secret in ${keys.slice(1).join(".")} became \${${variable}}.`);
  return value.replace(MASK, () => `\${${variable}}`);
}

function pack(path: string, packing: Packing): void {
  const location = join(packing.workspace, path);
  try {
    const stats = lstatSync(location, { throwIfNoEntry: false });
    if (!stats) return;
    if (PRIVATE_NAME.test(basename(path))) {
      packing.notes.push(`${path} is left out: it is hidden, generated or named like a secret.`);
    } else if (stats.isDirectory()) {
      for (const name of readdirSync(location).sort()) pack(`${path}/${name}`, packing);
    } else if (stats.isFile()) {
      packing.bytes += stats.size;
      if (packing.bytes > MAX_BYTES || packing.files.length >= MAX_FILES) throw tooLarge(path);
      packFile(path, readFileSync(location), (stats.mode & 0o100) !== 0, packing);
    } else {
      packing.notes.push(`${path} is left out: it is a link, or no regular file.`);
    }
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError("unavailable", `${location} cannot be read: ${errorMessage(error)}. Check its permissions.`);
  }
}

function packFile(path: string, bytes: Buffer, isExecutable: boolean, { redact, files, notes }: Packing): void {
  const executable = isExecutable || undefined;
  const content = decodeText(bytes);
  const original = content.kind === "text" ? content.text : bytes.toString("latin1");
  const text = redact(original);
  if (content.kind === "text") {
    files.push({ path, executable, text });
    if (text !== original) notes.push(`A secret in ${path} became ${REDACTED}.`);
  } else if (text === original) {
    files.push({ path, executable, base64: bytes.toString("base64") });
  } else {
    notes.push(`${path} is left out: it holds a secret.`);
  }
}

function tooLarge(path: string): RequestError {
  const limit = `${MAX_FILES} files or ${MAX_BYTES / 2 ** 20} MB`;
  return new RequestError("conflict", `With ${path} the agent exceeds ${limit}. Move what is large out of its skills.`);
}
