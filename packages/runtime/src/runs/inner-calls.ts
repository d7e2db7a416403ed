// What a call from a script may not do. It has no place in the transcript, so it can neither wait nor commit.
import { ToolError } from "@switchyard/agent";
import type { ToolCall } from "@switchyard/protocol";

/** Any other tool is refused when it comes to commit. These would have done something by then. */
export function actsBeforeCommit({ name, args }: ToolCall): boolean {
  return name === "execute_code" || name === "process" || (name === "exec" && args.background === true);
}

export function notFromScript({ name, args }: ToolCall): ToolError {
  if (name !== "exec")
    return new ToolError(`${name} cannot be used from a script, so it did not run. Call it yourself.`);
  return new ToolError(
    args.background === true
      ? "A script cannot start a command in the background, so it did not run. Call exec yourself."
      : "The command outlasted yieldMs and was killed, since a script cannot leave one in the background. " +
          "It may have taken effect in part. Give a larger yieldMs.",
  );
}

export function unapproved({ name }: ToolCall): ToolError {
  return new ToolError(
    `This call of ${name} needs approval, which a script cannot wait for, so it did not run. Call it yourself.`,
  );
}
