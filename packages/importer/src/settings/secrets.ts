// Turns every secret of the configuration, however OpenClaw was given it, into a variable.
import { type Env, formatPath, holdsSecret, type Path } from "@switchyard/config";
import { isRecord } from "@switchyard/protocol";
import { parse } from "dotenv";
import type { SourceHome } from "../source/home.ts";
import { type Section, sectionAt, take, textAt, valueAt } from "../tree.ts";

/** OpenClaw fills in only names in capitals. */
const REFERENCE = /\$(\$?)\{([A-Z_][A-Z0-9_]*)\}/g;
const BARE_REFERENCE = /^\$([A-Z_][A-Z0-9_]*)$/;
/** These words of a path say nothing in the name of its variable. */
const FILLER = /^(channels|accounts|default|models|providers|servers|env|headers|auth|tools|list|entries)$/;

export class Secrets {
  /** What OpenClaw's own files define. All of it moves, since skills and providers read variables by name. */
  readonly defined: ReadonlyMap<string, string>;
  /** Values that were written out or referred to. Each moves only if the setting that holds it does. */
  readonly lifted = new Map<string, string>();
  readonly #source: SourceHome;
  readonly #env: Env;
  readonly #providers: Section;

  /** Takes `env` and `secrets` out of the settings. */
  constructor(settings: Section, source: SourceHome, env: Env) {
    const { vars, shellEnv, ...direct } = sectionAt(take(settings, "env"));
    if (shellEnv) source.findings.leave("env.shellEnv", "No login shell is read. Put its variables in .env.");
    const saved = parse(source.text(source.path(".env")) ?? "");
    const all = [direct, sectionAt(vars), saved].flatMap((layer) => Object.entries(layer));
    this.defined = new Map(all.flatMap(([name, value]) => (textAt(value) ? [[name, String(value)]] : [])));
    this.#source = source;
    this.#env = env;
    this.#providers = sectionAt(take(settings, "secrets"), "providers");
  }

  /** With the value of each variable that is known. */
  fillIn(text: string): string {
    return text.replace(REFERENCE, (reference, escaped: string, name: string) =>
      escaped ? reference.slice(1) : (this.defined.get(name) ?? this.#env[name] ?? reference),
    );
  }

  /** The secret itself, from text or a reference. Undefined if it cannot be had, which is reported. */
  reveal(written: unknown, subject: string): string | undefined {
    const { value, problem } = isRecord(written) ? this.#follow(written) : this.#fillInWhole(textAt(written) ?? "");
    if (value === undefined) this.#source.findings.leave(subject, problem);
    return value;
  }

  /** Rewrites the settings in place. */
  liftAll(container: object, path: Path = []): void {
    for (const [key, value] of Object.entries(container) as [string, unknown][]) {
      const inner = [...path, Array.isArray(container) ? Number(key) : key];
      if (isReference(value)) {
        Reflect.set(container, key, this.#liftReference(value, inner));
      } else if (typeof value === "string") {
        const before = Array.isArray(container) ? textAt(container, Number(key) - 1) : undefined;
        Reflect.set(container, key, this.#liftText(value, inner, before));
      } else if (typeof value === "object" && value !== null) {
        this.liftAll(value, inner);
      } else if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
        const reason = "A number this long loses its last digits. If it is an id, write it again, in quotes.";
        this.#source.findings.warn(formatPath(inner), reason);
      }
    }
  }

  /** Gives the reference to write in the value's place. Without a value, the variable is left for the operator. */
  lift(wanted: string, value: string | undefined): string {
    const isFree = (name: string): boolean =>
      [this.defined.get(name), this.lifted.get(name), this.#env[name]].every((held) => !held || held === value);
    let name = wanted;
    for (let number = 2; !isFree(name); number++) name = `${wanted}_${number}`;
    if (value !== undefined) this.lifted.set(name, value);
    return `\${${name}}`;
  }

  #liftReference(reference: Section, path: Path): string {
    if (reference.source === "env") return `\${${textAt(reference, "id") ?? ""}}`;
    return this.lift(variableFor(path), this.reveal(reference, formatPath(path)));
  }

  #liftText(text: string, path: Path, before: string | undefined): string {
    const literal = text.replace(REFERENCE, "");
    if (/^(Bearer|Basic|token)?\s*$/i.test(literal)) return text;
    if (BARE_REFERENCE.test(text) && holdsSecret(path, text)) return `\${${text.slice(1)}}`;
    // A variable's value is inserted as it is, which also keeps a `${…}` that OpenClaw took for plain text.
    const mustLift = holdsSecret(path, literal, before) || /\$\{(?!\{)/.test(literal);
    const { value } = this.#fillInWhole(text);
    return mustLift && value !== undefined ? this.lift(variableFor(path), value) : text;
  }

  #fillInWhole(written: string): Lookup {
    const text = written.replace(BARE_REFERENCE, "$${$1}");
    const unset = referencesIn(text).find((name) => !this.defined.has(name) && !this.#env[name]);
    if (unset) return { problem: `The variable ${unset} is not set.` };
    return { value: this.fillIn(text) || undefined, problem: "It is blank." };
  }

  #follow(reference: Section): Lookup {
    const id = textAt(reference, "id") ?? "";
    switch (reference.source) {
      case "env":
        return this.#fillInWhole(`\${${id}}`);
      case "file":
        return this.#readFile(sectionAt(this.#providers, textAt(reference, "provider") ?? "default"), id);
      case "store": {
        const rows = this.#source.stateRows("secret_store_entries", { scope_kind: "team", name: id });
        const live = rows.find((row) => !row.deleted_at_ms);
        return { value: textAt(live, "value"), problem: `OpenClaw's secret store has no ${id}.` };
      }
      default:
        return { problem: "A program supplies this secret, and the import runs none." };
    }
  }

  #readFile(provider: Section, pointer: string): Lookup {
    const path = textAt(provider, "path");
    if (!path) return { problem: "Its file is not declared under secrets.providers." };
    const file = this.#source.locate(this.fillIn(path));
    const problem = `The secret was not found in ${this.#source.nameOf(file)}.`;
    if (provider.mode === "singleValue") return { value: textAt(this.#source.text(file)), problem };
    const keys = pointer.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    return { value: textAt(this.#source.json(file), ...keys.slice(1)), problem };
  }
}

interface Lookup {
  value?: string;
  /** Holds if there is no value. */
  problem: string;
}

export function referencesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, escaped, name = ""]) => (escaped ? [] : name));
}

/** Such as TELEGRAM_OPS_BOT_TOKEN for channels.telegram.accounts.ops.botToken. */
export function variableFor(path: Path): string {
  const words = path.filter((key) => !FILLER.test(String(key))).join("_");
  return words
    .replace(/(?<=[a-z])(?=[A-Z])|\W+/g, "_")
    .replace(/^(?=\d)/, "_")
    .toUpperCase();
}

function isReference(value: unknown): value is Section {
  return /^(env|file|exec|store)$/.test(textAt(value, "source") ?? "") && valueAt(value, "id") !== undefined;
}
