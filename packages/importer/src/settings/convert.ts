// From OpenClaw's configuration to the text files of a home, checked and not yet written.
import { join } from "node:path";
import { type Config, type Env, homePaths, loadConfig, readTextFile, setVariables } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import { parse as parseEnv } from "dotenv";
import { parse, stringify } from "yaml";
import { type Findings, ImportError } from "../report.ts";
import { readConfigFile } from "../source/config-file.ts";
import type { SourceHome } from "../source/home.ts";
import { type Section, sectionAt, sectionsAt, take, textsAt } from "../tree.ts";
import { settleChannels, writeOutRouting } from "./channels.ts";
import { fitSettings } from "./fit.ts";
import { type OwnKeys, settleKeys } from "./keys.ts";
import { keyVariableOf, settleModels } from "./providers.ts";
import { respell } from "./respell.ts";
import { warnOfRisks } from "./risks.ts";
import { type SourceAgent, settleRoster } from "./roster.ts";
import { referencesIn, Secrets } from "./secrets.ts";

/** The data must go where a gateway that starts from this shell will look for it. */
const STORE_VARIABLE = "SWITCHYARD_STORE_URL";
const HEADER = `# yaml-language-server: $schema=./switchyard.schema.json
#
# Imported from OpenClaw. Saving applies it; \`switchyard config check\` tests it.
# Secrets are in the .env file beside this one.

`;
/** Elsewhere an empty section can mean something: a listed group, an agent, a sender without limits. */
const IDLE_WHEN_EMPTY = [
  "agents.defaults.models",
  "agents.defaults",
  "channels",
  "hooks",
  "models.providers",
  "models",
  "plugins.entries",
  "plugins",
  "skills",
];

export interface Converted {
  settings: Section;
  config: Config;
  agents: SourceAgent[];
  /** The text of each file by its path, in the order in which to write them. */
  files: Map<string, string>;
  variables: string[];
  /** Every value that the report must not show. */
  secrets: string[];
  disabledSkills: string[];
}

export function convertSettings(source: SourceHome, home: string, env: Env): Converted {
  const { findings } = source;
  const paths = homePaths(home);
  const settings = readConfigFile(source, env);
  const secrets = new Secrets(settings, source, env);
  respell(settings);
  const agents = settleRoster(settings, source, secrets);
  settleChannels(settings, source, secrets);
  writeOutRouting(settings, agents.find(({ isDefault }) => isDefault)?.id ?? "main", findings);
  settleModels(settings, agents, secrets, findings);
  const ownKeys = settleKeys(settings, agents, source, secrets);
  const disabledSkills = settleSkills(settings, source, secrets);
  secrets.liftAll(settings);
  take(settings, "$schema");
  keepDataSettings(settings, paths.config);

  const files = agentFiles(ownKeys, home, findings);
  const all = new Map([...secrets.defined, ...secrets.lifted]);
  files.set(paths.env, withVariables(paths.env, all, findings));
  const saved = parseEnv(files.get(paths.env) ?? "");
  const check = (text: string): ReturnType<typeof loadConfig> => {
    const trial = new Map([...files, [paths.config, text]]);
    // A variable of this shell counts only if the settings name it, as the gateway may start from another.
    const exported = referencesIn(text).filter((name) => !saved[name]);
    const visible = Object.fromEntries(["HOME", STORE_VARIABLE, ...exported].map((name) => [name, env[name]]));
    return loadConfig({ home, env: visible }, (file) => {
      const content = trial.get(file);
      return content === undefined ? readTextFile(file) : { kind: "text", text: content };
    });
  };
  const config = fitSettings(settings, check, paths.config, findings);
  warnOfRisks(settings, agents, config, findings);

  removeEmpty(settings);
  const text = HEADER + stringify(settings, { aliasDuplicateObjects: false, lineWidth: 0 });
  const needed = new Set(referencesIn(text));
  const moving = new Map([...all].filter(([name]) => needed.has(name) || isForUs(name, secrets, findings)));
  for (const name of [...new Set([...needed, STORE_VARIABLE])].filter((each) => !saved[each] && env[each])) {
    findings.warn(
      name,
      "It is exported in this shell, and was not saved. Add it to .env if the gateway starts elsewhere.",
    );
  }
  files.set(paths.env, withVariables(paths.env, moving, findings)).set(paths.config, text);
  const ownValues = [...ownKeys.values()].flatMap((keys) => [...keys.values()]);
  const hidden = [...all.values(), ...ownValues];
  return { settings, config, agents, files, variables: [...moving.keys()], secrets: hidden, disabledSkills };
}

function isForUs(name: string, secrets: Secrets, findings: Findings): boolean {
  if (!secrets.defined.has(name)) return false;
  if (!/^(OPENCLAW|MOLTBOT|CLAWDBOT)_/.test(name)) return true;
  findings.leave(`the variable ${name}`, "It is a setting of OpenClaw itself.");
  return false;
}

/** Gives the names of those that are switched off. */
function settleSkills(settings: Section, source: SourceHome, secrets: Secrets): string[] {
  const load = sectionAt(settings, "skills", "load");
  if (load.extraDirs) load.extraDirs = textsAt(load, "extraDirs").map((path) => source.locate(secrets.fillIn(path)));
  return sectionsAt(settings, "skills", "entries").flatMap(([name, { enabled }]) => (enabled === false ? name : []));
}

/** A home goes on keeping its data where it did, and for as long. */
function keepDataSettings(settings: Section, file: string): void {
  for (const [written, section] of sectionsAt(presentSettings(file))) {
    const key = written.trim().toLowerCase();
    if (key === "store" || key === "retention") settings[key] = section;
  }
}

function presentSettings(file: string): unknown {
  const present = readTextFile(file);
  try {
    return present.kind === "text" ? parse(present.text, { logLevel: "silent" }) : undefined;
  } catch {
    // The parser's message may quote a secret.
    throw new ImportError(`${file} is not valid YAML, so its store and retention cannot be kept. Mend or remove it.`);
  }
}

function agentFiles(ownKeys: OwnKeys, home: string, findings: Findings): Map<string, string> {
  const files = new Map<string, string>();
  for (const [agentId, keys] of ownKeys) {
    const agentDir = join(home, "agents", agentId, "agent");
    const variables = new Map([...keys].map(([provider, key]) => [keyVariableOf(provider), key]));
    const providers = [...keys.keys()].map((provider) => [provider, { apiKey: `\${${keyVariableOf(provider)}}` }]);
    files.set(join(agentDir, ".env"), withVariables(join(agentDir, ".env"), variables, findings));
    files.set(join(agentDir, "models.yaml"), stringify({ providers: Object.fromEntries(providers) }));
  }
  return files;
}

/** What the file holds already stays in it. */
function withVariables(file: string, variables: Map<string, string>, findings: Findings): string {
  const present = readTextFile(file);
  let text = present.kind === "text" ? present.text : "";
  for (const [name, value] of variables) {
    try {
      text = setVariables(text, { [name]: value });
    } catch (error) {
      findings.leave(`the variable ${name}`, errorMessage(error));
    }
  }
  return text;
}

function removeEmpty(settings: Section): void {
  for (const path of IDLE_WHEN_EMPTY.map((key) => key.split("."))) {
    const isEmpty = Object.keys(sectionAt(settings, ...path)).length === 0;
    if (isEmpty) take(sectionAt(settings, ...path.slice(0, -1)), path.at(-1) ?? "");
  }
}
