import { isUtf8 } from "node:buffer";
import { ToolError } from "@switchyard/agent";
import { type MethodHandlers, RequestError } from "@switchyard/protocol";
import { fileVersion, listWorkspace, mediaTypeOf, readWorkspaceFile, writeWorkspaceFile } from "@switchyard/tools";
import { agentNamed } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { pageOf } from "./page.ts";

export type FileMethods = MethodHandlers<"files.list" | "files.get" | "files.set">;

export function fileMethods({ config, redact }: Services): FileMethods {
  const workspaceOf = (agentId: string): string => agentNamed(config(), agentId).workspace;
  const holdsSecret = (bytes: Buffer): boolean => redact(bytes.toString()) !== bytes.toString();
  return {
    "files.list": ({ agentId, path, ...page }) =>
      asRequest(() => pageOf(listWorkspace(workspaceOf(agentId), path), page)),
    "files.get"({ agentId, path }) {
      const bytes = asRequest(() => readWorkspaceFile(workspaceOf(agentId), path));
      if (!bytes) throw new RequestError("not_found", `The workspace has no file ${path}.`);
      const file = { path, mediaType: mediaTypeOf(path, bytes), version: fileVersion(bytes) };
      if (isUtf8(bytes) && !bytes.includes(0)) return { ...file, text: bytes.toString() };
      if (holdsSecret(bytes))
        throw new RequestError("forbidden", `${path} holds a secret. Open it on the gateway's machine.`);
      return { ...file, base64: bytes.toString("base64") };
    },
    "files.set"({ agentId, path, text, baseVersion }) {
      const workspace = workspaceOf(agentId);
      const old = asRequest(() => readWorkspaceFile(workspace, path));
      if ((old && fileVersion(old)) !== baseVersion) {
        throw new RequestError(
          "conflict",
          `${path} has changed since you opened it. Open it again, and redo your edit.`,
        );
      }
      // The caller saw a mask in its place, and would save that over it.
      if (old && holdsSecret(old))
        throw new RequestError("forbidden", `${path} holds a secret. Edit it on the gateway's machine.`);
      const bytes = Buffer.from(text);
      asRequest(() => writeWorkspaceFile(workspace, path, bytes));
      return { version: fileVersion(bytes) };
    },
  };
}

/** The file helpers word their refusals for a model, and the same words serve the operator. */
export function asRequest<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ToolError ? new RequestError("bad_request", error.message) : error;
  }
}
