import type { ChatCommand, CommandContext } from "@switchyard/runtime";
import { orRefusal } from "../../refusals.ts";
import type { Desk } from "../desk.ts";

/** Loads the desk before the command's transaction, and makes a refusal the reply. */
export function atDesk(
  desk: () => Promise<Desk>,
  obey: (desk: Desk, context: CommandContext) => Promise<string>,
): Pick<ChatCommand, "prepare" | "run"> {
  return {
    prepare: desk,
    run: async (context) => orRefusal(obey(await desk(), context)),
  };
}
