// Checks workflow files against the configuration and each other. One instance sees the files of one moment.
import { type AgentConfig, type Config, type Fault, formatDiagnostic, homePaths, suggest } from "@switchyard/config";
import { type Diagnostic, RequestError, type WorkflowFile, workflowSchema } from "@switchyard/protocol";
import type { Engine } from "../engine/pass.ts";
import { checkWorkflow } from "./check.ts";
import { type Entry, entryNamed, entryOf, isSameName, readShelf } from "./shelf.ts";
import type { Checked, Complaint, Surroundings } from "./surroundings.ts";

const MAX_FAULTS_TOLD = 50;

export type Choice = { name: string } | { text: string; file?: string };

type Verdict = Checked | { problems: Diagnostic[] };

export class Library {
  readonly #engine: Engine;
  readonly #config: Config;
  readonly #verdicts = new Map<string, Verdict>();
  #entries: Entry[] | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#config = engine.services.config();
  }

  get entries(): Entry[] {
    this.#entries ??= readShelf(this.#config.home);
    return this.#entries;
  }

  /** Without the built-in ones that are only a part of another. */
  get offered(): Entry[] {
    const builtIn = this.entries.filter(({ isBuiltIn }) => isBuiltIn);
    const parts = builtIn.flatMap((entry) => workflowSchema.safeParse(entry.read().data).data?.steps ?? []);
    return this.entries.filter(({ name, isBuiltIn }) => !isBuiltIn || !parts.some(({ workflow }) => workflow === name));
  }

  /** `among` hides the others, also from the refusal. */
  find(choice: Choice, among?: readonly Entry[]): Entry {
    if ("text" in choice) return entryOf(choice.file ?? "workflow", { kind: "text", text: choice.text });
    const entry = entryNamed(among ?? this.entries, choice.name);
    if (entry) return entry;
    const { message, remedy } = this.#missing(choice.name, among ?? this.entries);
    throw new RequestError("not_found", `${message} ${remedy}`);
  }

  describe(entry: Entry, agent: AgentConfig): WorkflowFile {
    const { name, file, isBuiltIn } = entry;
    const verdict = this.#check(entry, agent, []);
    const heading = workflowSchema.pick({ description: true, inputs: true }).strip();
    const { description, inputs = {} } =
      "definition" in verdict ? verdict.definition : (heading.safeParse(entry.read().data).data ?? {});
    return { name, file, isBuiltIn, description, inputs, problems: "problems" in verdict ? verdict.problems : [] };
  }

  /** Throws a `RequestError` that lists its faults. */
  checked(entry: Entry, agent: AgentConfig): Checked {
    const verdict = this.#check(entry, agent, []);
    if ("definition" in verdict) return verdict;
    const { problems } = verdict;
    const more = problems.length > MAX_FAULTS_TOLD ? [`… and ${problems.length - MAX_FAULTS_TOLD} more.`] : [];
    const lines = [...problems.slice(0, MAX_FAULTS_TOLD).map(formatDiagnostic), ...more];
    throw new RequestError("bad_request", [`The workflow ${entry.name} was not started.`, ...lines].join("\n"));
  }

  /** `callers` are the workflows whose calls led here. */
  surroundings(agent: AgentConfig, callers: readonly Entry[] = []): Surroundings {
    const { evaluator, checkSchema } = this.#engine;
    const callee: Surroundings["callee"] = (name, caller) => this.#callee(name, caller, callers);
    return { config: this.#config, agent, evaluator, checkSchema, callee };
  }

  #check(entry: Entry, agent: AgentConfig, callers: readonly Entry[]): Verdict {
    const reading = entry.read();
    const result = reading.data && checkWorkflow(reading.data, this.surroundings(agent, [...callers, entry]));
    const problems = reading.diagnose([...(result && "faults" in result ? result.faults : []), ...this.#twins(entry)]);
    return result && "definition" in result && problems.length === 0 ? result : { problems };
  }

  #twins(entry: Entry): Fault[] {
    if (!this.#entries?.includes(entry)) return [];
    return this.#entries
      .filter((other) => other !== entry && isSameName(other.name, entry.name))
      .map(({ file }) => ({ path: ["name"], message: `${file} has the same name.`, remedy: "Rename one of the two." }));
  }

  #callee(name: string, agent: AgentConfig, callers: readonly Entry[]): Checked | Complaint {
    const entry = entryNamed(this.entries, name);
    const first = callers.findIndex((caller) => isSameName(caller.name, entry?.name ?? name));
    if (first >= 0) {
      const circle = [...callers.slice(first).map((caller) => caller.name), entry?.name ?? name].join(" → ");
      return { message: `These workflows call each other in a circle: ${circle}.`, remedy: "Remove one of the calls." };
    }
    if (!entry) return this.#missing(name, this.entries);

    const key = `${agent.id} ${entry.file}`;
    const verdict = this.#verdicts.get(key) ?? this.#check(entry, agent, callers);
    this.#verdicts.set(key, verdict);
    if ("definition" in verdict) return verdict;
    const faults = verdict.problems.slice(0, 1).map(({ file, line, message }) => `${file}:${line}: ${message}`);
    return { message: `The workflow ${entry.name} has a fault. ${faults.join("")}`, remedy: "Mend that file." };
  }

  #missing(name: string, among: readonly Entry[]): Complaint {
    const names = among.map((entry) => entry.name);
    const remedy =
      names.length > 0 ? suggest(name, names) : `Put its file in ${homePaths(this.#config.home).workflows}.`;
    return { message: `There is no workflow "${name}".`, remedy };
  }
}
