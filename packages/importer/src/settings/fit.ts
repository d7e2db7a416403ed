// Makes settings pass the configuration's own check, so that the import knows no second schema.
// What the check refuses is taken out. Where that would let more people or messages in, more goes with it.
import { type Config, formatDiagnostic, formatPath, type LoadResult, type Path } from "@switchyard/config";
import { type Diagnostic, isRecord } from "@switchyard/protocol";
import { normalizeChannel } from "@switchyard/routing";
import { type Findings, ImportError } from "../report.ts";
import { listAt, type Section, sectionAt, take, textAt, valueAt } from "../tree.ts";
import { CHANNELS, lacksChannel } from "./channels.ts";

const MAX_ROUNDS = 20;
const NO_SUCH_KEY = /^Unknown key\.$|does not support this key/;
const UNSET_VARIABLE = /^The variable \w+ is not set\.$/;
const CREDENTIAL = /^(botToken|appToken|token|signingSecret|webhookSecret)$/;
const PLACE_LIST = /^(groups|topics|guilds|channels)$/;
const PLACE_RESTRICTION = /^(roles|tools|toolsBySender|groupPolicy)$/;
const OTHER_RESTRICTION = /(^|\.)(tools\.(byProvider|sandbox)|sendPolicy|dms|direct)$/;

export type Check = (text: string) => LoadResult;

export function fitSettings(settings: Section, check: Check, file: string, findings: Findings): Config {
  const fitter = new Fitter(settings, findings);
  fitter.removeForeignBindings();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const paths = pathsByLine(settings);
    const { config, diagnostics } = check(JSON.stringify(settings, null, 1));
    const faults = diagnostics.filter(({ severity, message }) => severity === "error" || NO_SUCH_KEY.test(message));
    if (config && faults.length === 0) {
      for (const { key, message, remedy } of diagnostics) findings.warn(key, `${message} ${remedy}`);
      return config;
    }
    for (const fault of faults) fitter.mend(fault, (fault.file === file && paths[fault.line - 1]) || []);
    fitter.sweep();
  }
  throw new ImportError(
    "The settings could not be made to pass the check. Run `openclaw doctor --fix`, and try again.",
  );
}

class Fitter {
  readonly #settings: Section;
  readonly #findings: Findings;
  /** Where each section was at first, so that the report's positions in lists are those of OpenClaw's file. */
  readonly #firstPaths = new Map<unknown, Path>();
  readonly #doomed = new Set<string>();
  /** Since the last check. */
  readonly #switchedOff = new Set<Section>();

  constructor(settings: Section, findings: Findings) {
    this.#settings = settings;
    this.#findings = findings;
    for (const path of pathsByLine(settings)) {
      const value = valueAt(settings, ...path);
      if (typeof value === "object") this.#firstPaths.set(value, path);
    }
  }

  removeForeignBindings(): void {
    for (const [index, binding] of listAt(this.#settings, "bindings").entries()) {
      const channel = normalizeChannel(textAt(binding, "match", "channel") ?? "");
      if (channel && !CHANNELS.includes(channel)) this.#remove(["bindings", index], lacksChannel(channel));
    }
    this.sweep();
  }

  /** `path` is the faulty key or, for one that is missing, the section that lacks it. */
  mend(fault: Diagnostic, path: Path): void {
    const isMissing = formatPath(path) !== fault.key;
    const isUnknown = NO_SUCH_KEY.test(fault.message);
    if (path.length === 0 || (isMissing && !isUnknown && path[0] === "agents" && path.length <= 3)) {
      throw new ImportError(`The imported settings would not pass the check.\n${formatDiagnostic(fault)}`);
    }
    const [top, second] = path;
    const whole = (length: number): void => this.#remove(path.slice(0, length), `${fault.key}: ${fault.message}`);

    if (top === "bindings" && (!isUnknown || path[2] === "match")) whole(2);
    else if (top === "channels") this.#mendChannel(fault, path);
    else if (isUnknown) this.#removeKey(fault, path);
    else if (top === "hooks" && second === "mappings") whole(3);
    else if (top === "models" && /^(api|baseUrl)$/.test(String(path[3])) && path.length === 4) whole(3);
    else if (top !== "mcp" || path.length < 3 || !this.#switchOff(path.slice(0, 3), false, fault)) {
      this.#removeKey(fault, path);
    }
  }

  /** Removes from the end, so that positions in lists hold meanwhile. */
  sweep(): void {
    this.#switchedOff.clear();
    for (const path of pathsByLine(this.#settings).toReversed()) {
      if (!this.#doomed.delete(JSON.stringify(path))) continue;
      const [container, key] = [valueAt(this.#settings, ...path.slice(0, -1)), path.at(-1)];
      if (Array.isArray(container)) container.splice(Number(key), 1);
      else take(sectionAt(container), String(key));
    }
  }

  #mendChannel(fault: Diagnostic, path: Path): void {
    const account = path.slice(0, path[2] === "accounts" && path.length > 3 ? 4 : 2);
    const isUnknown = NO_SUCH_KEY.test(fault.message);
    const key = String(path.at(-1));
    const lacksCredential = !isUnknown && (path.length === account.length || CREDENTIAL.test(key));
    const state = UNSET_VARIABLE.test(fault.message) ? "auto" : false;
    // Switching a channel off would take its other accounts with it.
    const hasOthers = valueAt(this.#settings, ...account, "accounts") !== undefined;
    if (lacksCredential && !(hasOthers && state === false) && this.#switchOff(account, state, fault)) return;

    this.#removeKey(fault, path);
    const listedAt = path.findLastIndex((each, at) => at > 1 && at < path.length - 2 && PLACE_LIST.test(String(each)));
    if (listedAt < 0 || (isUnknown && !this.#restricts(path))) return;
    const place = path.slice(0, listedAt + 2);
    sectionAt(this.#settings, ...place).enabled = false;
    const reason = "It is switched off, because one of its rules could not move. Set enabled: true to do without that.";
    this.#findings.warn(this.#nameOf(place), reason);
  }

  #restricts(path: Path): boolean {
    const [key, place] = [String(path.at(-1)), sectionAt(this.#settings, ...path.slice(0, -1))];
    // Roles admit people beside the listed users, so losing them only narrows such a list.
    if (key === "roles") return listAt(place, key).length > 0 && listAt(place, "users").length === 0;
    return PLACE_RESTRICTION.test(key) && place[key] !== "open";
  }

  /** False if it was off before this check, so that the fault needs another cure. */
  #switchOff(path: Path, enabled: false | "auto", { message, remedy }: Diagnostic): boolean {
    const section = valueAt(this.#settings, ...path);
    if (!isRecord(section)) return false;
    if (section.enabled === false && !this.#switchedOff.has(section)) return false;
    section.enabled = section.enabled === false ? false : enabled;
    this.#switchedOff.add(section);
    const next = enabled ? "" : " Then set enabled: true.";
    this.#findings.warn(this.#nameOf(path), `It is switched off. ${message} ${remedy}${next}`);
    return true;
  }

  #removeKey({ message, remedy }: Diagnostic, path: Path): void {
    if (UNSET_VARIABLE.test(message)) this.#remove(path, `${message} Set it in .env, and write this key again.`);
    else if (!NO_SUCH_KEY.test(message)) this.#remove(path, `${message} ${remedy}`);
    else if (path[0] === "plugins") this.#remove(path, "Switchyard runs no plugins or hook scripts.");
    else this.#remove(path, "Switchyard has no such setting.");
    if (OTHER_RESTRICTION.test(formatPath(path))) {
      this.#findings.warn(
        this.#nameOf(path),
        "This restriction no longer holds. Use tools.deny or tools.toolsBySender.",
      );
    }
  }

  #remove(path: Path, reason: string): void {
    this.#doomed.add(JSON.stringify(path));
    this.#findings.leave(this.#nameOf(path), reason);
  }

  #nameOf(path: Path): string {
    const firstPath = (of: Path): Path | undefined => this.#firstPaths.get(valueAt(this.#settings, ...of) ?? {});
    return formatPath(firstPath(path) ?? [...(firstPath(path.slice(0, -1)) ?? []), ...path.slice(-1)]);
  }
}

/** For each line of the value as indented JSON, the path of what the line opens, holds or closes. */
function pathsByLine(value: unknown, path: Path = []): Path[] {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  const inner = entries
    .filter(([, each]) => each !== undefined)
    .flatMap(([key, each]) => pathsByLine(each, [...path, Array.isArray(value) ? Number(key) : key]));
  return inner.length === 0 ? [path] : [path, ...inner, path];
}
