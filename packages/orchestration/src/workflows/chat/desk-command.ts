import { RequestError } from "@switchyard/protocol";
import type { ChatCommand, CommandContext } from "@switchyard/runtime";
import type { Desk } from "../desk.ts";

/** Loads the desk before the command's transaction, and makes a refusal the reply. */
export function atDesk(
  desk: () => Promise<Desk>,
  obey: (desk: Desk, context: CommandContext) => Promise<string>,
): Pick<ChatCommand, "prepare" | "run"> {
  return {
    prepare: desk,
    async run(context) {
      try {
        return await obey(await desk(), context);
      } catch (error) {
        if (error instanceof RequestError) return error.message;
        throw error;
      }
    },
  };
}
