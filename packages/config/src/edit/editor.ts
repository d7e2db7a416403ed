// Shows and changes the configuration of a running gateway, for callers who must never see its secrets.
//
// Nothing here awaits, so no other request can come between the check of a version and the save.
import { resolve } from "node:path";
import {
  type ConfigStatus,
  type Diagnostic,
  errorMessage,
  type MethodResult,
  RequestError,
} from "@switchyard/protocol";
import { isError } from "../diagnostics.ts";
import { decodeText } from "../files.ts";
import { type HomePaths, homePaths } from "../home.ts";
import type { LiveConfig } from "../live-config.ts";
import { Source } from "../read/source.ts";
import type { Env } from "../read/variables.ts";
import { parseYaml } from "../read/yaml.ts";
import { MASK, parses } from "../secrets/find.ts";
import { type Masking, maskSecrets, unmaskSecrets } from "../secrets/masks.ts";
import { setVariables } from "./env-file.ts";
import { History, MAX_REVISIONS, type Revision } from "./history.ts";
import { toPlainData } from "./plain-data.ts";
import { readForEditing, saveEdited, saveIfUnchanged } from "./save.ts";
import { tryText, tryUntrustedText } from "./trial.ts";

/** The actor of a version that was not saved through the editor. */
export const FILE_ACTOR = "file";

export interface EditorOptions {
  home: string;
  env: Env;
  live: LiveConfig;
  /** Called when a version that was saved on disk begins to serve, unless it is the home's first. */
  onSavedOnDisk: (id: number) => Promise<void>;
  /** Called when a save on disk of a `.env` or `models.yaml` is applied. */
  onSecretsSavedOnDisk: () => void;
}

type Outcome = MethodResult<"config.apply">;

export class ConfigEditor {
  readonly #origin: { home: string; env: Env };
  readonly #paths: HomePaths;
  readonly #live: LiveConfig;
  readonly #history: History;
  readonly #onSavedOnDisk: EditorOptions["onSavedOnDisk"];
  #actor = FILE_ACTOR;
  #isSettingSecrets = false;
  #recordFault: Diagnostic | undefined;

  constructor({ home, env, live, onSavedOnDisk, onSecretsSavedOnDisk }: EditorOptions) {
    this.#origin = { home: resolve(home), env };
    this.#paths = homePaths(this.#origin.home);
    this.#live = live;
    this.#history = new History(this.#origin.home);
    this.#onSavedOnDisk = onSavedOnDisk;
    this.#record();
    let served = live.servingText;
    live.watch(({ applied }) => {
      this.#record();
      if (applied && live.servingText === served && !this.#isSettingSecrets) onSecretsSavedOnDisk();
      served = applied ? live.servingText : undefined;
    });
  }

  get(): MethodResult<"config.get"> {
    const saved = this.#readSaved();
    const text = maskSecrets(saved, this.#masking());
    return { text, config: toPlainData(text), version: this.#history.digest(saved), status: this.#status() };
  }

  validate(edited: string): MethodResult<"config.validate"> {
    const draft = this.#unmask(edited, readForEditing(this.#paths.config));
    const diagnostics = typeof draft === "string" ? tryUntrustedText(draft, this.#origin) : draft;
    return { valid: !diagnostics.some(isError), diagnostics };
  }

  apply(edited: string, baseVersion: string, actor: string): Outcome {
    const draft = this.#unmask(edited, this.#readSavedAt(baseVersion));
    if (typeof draft === "string") return this.#save(draft, baseVersion, actor);
    return { applied: false, version: baseVersion, diagnostics: draft };
  }

  history({ limit, before = Infinity }: { limit: number; before?: number }): MethodResult<"config.history"> {
    const page: MethodResult<"config.history"> = [];
    for (const id of this.#history.ids()) {
      const revision = id < before && page.length < limit ? this.#history.read(id) : undefined;
      if (revision) {
        page.push({ id, at: revision.at, actor: revision.actor, version: this.#history.digest(revision.text) });
      }
    }
    return page;
  }

  revision(id: number): string {
    return maskSecrets(this.#revision(id).text, this.#masking());
  }

  rollback(id: number, baseVersion: string, actor: string): Outcome {
    const { text } = this.#revision(id);
    this.#readSavedAt(baseVersion);
    return this.#save(text, baseVersion, actor);
  }

  setSecrets(values: Readonly<Record<string, string>>): MethodResult<"secrets.set"> {
    const saved = readForEditing(this.#paths.env);
    const text = setVariables(saved, values);
    if (text !== saved) saveEdited(this.#paths.env, text);
    this.#isSettingSecrets = true;
    try {
      this.#live.reload();
    } finally {
      this.#isSettingSecrets = false;
    }
    return { overridden: Object.keys(values).filter((name) => this.#origin.env[name]?.trim()), status: this.#status() };
  }

  /** A save on disk that the watcher has yet to see is applied first, so that the status and the history include it. */
  #readSaved(): string {
    this.#live.reload();
    return readForEditing(this.#paths.config);
  }

  #readSavedAt(version: string): string {
    const saved = this.#readSaved();
    if (this.#history.digest(saved) === version) return saved;
    throw staleVersion();
  }

  #unmask(edited: string, saved: string): string | Diagnostic[] {
    if (edited.search(MASK) >= 0 && !parses(edited)) return this.#whyNotParsed(edited);
    const result = unmaskSecrets(edited, saved, this.#masking());
    if ("text" in result) return result.text;
    return result.faults.map((fault) => ({ severity: "error", file: this.#paths.config, ...fault }));
  }

  /** Where a mask stands in such a text is only a guess, so none is replaced. */
  #whyNotParsed(edited: string): Diagnostic[] {
    const source = new Source(this.#paths.config, () => decodeText(Buffer.from(edited)));
    parseYaml(source.readText() ?? "", source);
    if (source.diagnostics.length > 0) return source.diagnostics;
    const message = "The anchors, aliases or nesting in this text leave it unclear where its masks stand.";
    const remedy = "Put quotes around a secret that starts with & or *, and write repeated values out.";
    return [{ severity: "error", file: this.#paths.config, line: 1, key: "", message, remedy }];
  }

  #save(text: string, baseVersion: string, actor: string): Outcome {
    const diagnostics = tryText(text, this.#origin);
    if (diagnostics.some(isError)) return { applied: false, version: baseVersion, diagnostics };
    // The trial takes a moment, in which the file may have been saved on disk.
    const saved = this.#readSavedAt(baseVersion);
    if (text !== saved && !saveIfUnchanged(this.#paths.config, saved, text)) throw staleVersion();
    this.#actor = actor;
    try {
      const version = this.#history.digest(this.#readSaved());
      return { applied: true, version, diagnostics: this.#status().diagnostics };
    } finally {
      this.#actor = FILE_ACTOR;
    }
  }

  #revision(id: number): Revision {
    const revision = this.#history.read(id);
    if (revision) return revision;
    const message = `There is no version ${id}. The history keeps the last ${MAX_REVISIONS}, and config.history lists them.`;
    throw new RequestError("not_found", message);
  }

  #masking(): Masking {
    return { digest: this.#history.digest, known: this.#live.current.secrets };
  }

  #status(): ConfigStatus {
    const status = this.#live.status();
    return this.#recordFault ? { ...status, diagnostics: [...status.diagnostics, this.#recordFault] } : status;
  }

  #record(): void {
    const text = this.#live.servingText;
    if (text === undefined) return;
    const report = (error: unknown): void => {
      const message = `The version that is serving was not recorded: ${errorMessage(error)}.`;
      const remedy = "Check the home's space and permissions.";
      this.#recordFault = { severity: "warning", file: this.#history.folder, line: 1, key: "", message, remedy };
    };
    try {
      const id = this.#history.add(text, this.#actor);
      this.#recordFault = undefined;
      if (id !== undefined && id > 1 && this.#actor === FILE_ACTOR) this.#onSavedOnDisk(id).catch(report);
    } catch (error) {
      report(error);
    }
  }
}

function staleVersion(): RequestError {
  const message = "The configuration has changed since that version. Get it again, and redo your edit on it.";
  return new RequestError("conflict", message);
}
