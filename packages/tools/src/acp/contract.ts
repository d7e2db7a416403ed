// What a task's contract says to an action that a harness asks for.
import { ToolError } from "@switchyard/agent";
import { type FileScope, locateFor } from "../files/locate.ts";
import { type Action, pathsOf } from "./action.ts";

const CHANGING: readonly Action["kind"][] = ["edit", "delete", "move"];

/** Why nobody is even asked. A command names no paths that could be checked, so it is left to the approver. */
export function contractRefusal(action: Action, scope: FileScope): string | undefined {
  const { ownedPaths, forbiddenPaths, folder } = scope.limits ?? {};
  const isLimited = [ownedPaths, forbiddenPaths, folder].some((limit) => limit !== undefined);
  const changesFiles = CHANGING.includes(action.kind) || action.content?.some((part) => part.type === "diff");
  if (!isLimited || !changesFiles) return undefined;
  const paths = pathsOf(action);
  if (paths.length === 0) return "It names no path, and this task may change only certain paths.";
  try {
    for (const path of paths) locateFor(scope, path, "change");
    return undefined;
  } catch (error) {
    if (error instanceof ToolError) return error.message;
    throw error;
  }
}
