// A temporary workspace for tests, with a sibling folder whose name begins like its own.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ToolOutput } from "@switchyard/agent";
import type { Audience } from "@switchyard/protocol";
import { fileTools } from "./index.ts";
import type { FileContext } from "./locate.ts";

export const owner: Audience = { kind: "person", id: "telegram-1", isOwner: true };
export const guest: Audience = { kind: "person", id: "telegram-2", isOwner: false };
export const group: Audience = { kind: "group", id: "telegram-2", isOwner: false };

export class TestWorkspace implements Disposable {
  readonly #parent = mkdtempSync(join(tmpdir(), "switchyard-tools-"));
  readonly root = join(this.#parent, "workspace");
  maxResultChars = 40_000;
  limits: FileContext["limits"];

  constructor(files: Record<string, string | Buffer> = {}) {
    mkdirSync(this.root);
    this.put("../workspace-other/secret.txt", "secret");
    for (const [path, content] of Object.entries(files)) this.put(path, content);
  }

  path(name: string): string {
    return join(this.root, name);
  }

  put(name: string, content: string | Buffer): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  get(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  link(name: string, target: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    rmSync(this.path(name), { force: true });
    symlinkSync(target, this.path(name));
  }

  run(name: string, args: object, audience = owner, workspace = this.root): Promise<ToolOutput> {
    const tool = fileTools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`No tool is named ${name}`);
    return tool.run(args, { ...this.context(audience), workspace });
  }

  context(audience = owner): FileContext {
    return {
      workspace: this.root,
      audience,
      limits: this.limits,
      signal: new AbortController().signal,
      maxResultChars: this.maxResultChars,
    };
  }

  [Symbol.dispose](): void {
    rmSync(this.#parent, { recursive: true });
  }
}
