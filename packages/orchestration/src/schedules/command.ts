import { scheduleId } from "@switchyard/protocol";
import type { ChatCommand, Services } from "@switchyard/runtime";
import { orRefusal } from "../refusals.ts";
import { Actions } from "./actions.ts";
import { type Desk, openDesk } from "./desk.ts";
import { loadWorkflows } from "./workflows.ts";

const USAGE =
  "Write /cron for the list, or /cron show, run, disable, enable or remove with a schedule's number. " +
  "For a new one, tell me what to do and when.";

export function cronCommand(services: Services): ChatCommand {
  let workflows: Desk["workflows"];
  return {
    name: "cron",
    description: "List, run, disable and remove schedules",
    argument: "show, run, disable, enable or remove, and a number",
    async prepare() {
      workflows ??= await loadWorkflows(services);
    },
    async run({ tx, agent, origin, args }) {
      const actions = new Actions({ ...openDesk(services, tx), workflows }, agent.id, origin.audience);
      return orRefusal(obey(actions, args.toLowerCase().match(/[^\s#]+/g) ?? []));
    },
  };
}

async function obey(actions: Actions, [verb = "list", number, ...rest]: string[]): Promise<string> {
  if (verb === "list") return actions.list();
  const { data: id } = scheduleId.safeParse(number);
  if (id === undefined || rest.length > 0) return USAGE;
  if (verb === "show") return actions.show(id);
  if (verb === "run") return actions.run(id);
  if (verb === "remove") return actions.remove(id);
  if (verb === "enable" || verb === "disable") return actions.edit(id, { enabled: verb === "enable" });
  return USAGE;
}
