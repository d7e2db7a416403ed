// A `RequestError` says why something was refused. These pass that on to whoever asked.
import { ToolError } from "@switchyard/agent";
import { RequestError } from "@switchyard/protocol";

/** A chat command's reply. Its message's transaction commits after a refusal too, so check before storing. */
export async function orRefusal(reply: Promise<string>): Promise<string> {
  try {
    return await reply;
  } catch (error) {
    if (error instanceof RequestError) return error.message;
    throw error;
  }
}

/** For a tool's `catch`, so that the model reads the refusal. */
export function forModel(error: unknown): never {
  throw error instanceof RequestError ? new ToolError(error.message) : error;
}
