// Calls that start a workflow, or give an event to those that wait for it.
import { type HookAction, type HookTarget, RequestError, TEMPLATE_FIELD } from "@switchyard/protocol";
import { agentNamed } from "@switchyard/runtime";
import type { Desk } from "../workflows/desk.ts";
import { signalAll, waitingFor } from "../workflows/signals.ts";
import { startChecked } from "../workflows/starts.ts";
import { originOf, TOOL_RULES, type Work } from "./actions.ts";
import { type HookEvent, textOf, valueAt } from "./payload.ts";

type Action<Kind> = Extract<HookAction, { kind: Kind }>;

export function workflowWork(desk: Desk, action: Action<"workflow">, event: HookEvent, target: HookTarget): Work {
  const { config, log, redact } = desk.engine.services;
  return {
    target,
    async start(tx, { id, hook }) {
      const agent = agentNamed(config(), action.agentId);
      const library = desk.library();
      const entry = library.find({ name: action.workflow });
      const { problems } = library.describe(entry, agent);
      if (problems.length > 0) {
        // What is in the file is not for the caller.
        log.warn({ hook, problems }, "A webhook's workflow has faults");
        throw new RequestError("conflict", `The workflow ${entry.name} has faults. Send this again once it is mended.`);
      }
      const inputs = Object.entries(action.inputs).map(([name, template]) => [name, filled(template, event, redact)]);
      const runId = await startChecked(tx, config(), library.checked(entry, agent), Object.fromEntries(inputs), {
        agent,
        origin: { ...originOf(hook), source: { kind: "hook", id: String(id) } },
        terms: { toolRules: TOOL_RULES },
      });
      return { runId };
    },
  };
}

export function signalWork({ engine }: Desk, action: Action<"signal">, event: HookEvent): Work {
  const { redact } = engine.services;
  const name = filled(action.event, event, redact);
  return {
    target: "nobody",
    isWanted: async (tx) => name !== undefined && (await waitingFor(engine, tx, name)).length > 0,
    async start(tx) {
      const mask = (_key: string, value: unknown): unknown => (typeof value === "string" ? redact(value) : value);
      await signalAll(engine, tx, { event: name ?? "", payload: JSON.parse(JSON.stringify(event.payload, mask)) });
      return { status: "succeeded" };
    },
  };
}

/** Nothing if the call lacks one of the fields, so that an input takes its default. A list or object becomes JSON. */
function filled(template: string, event: HookEvent, redact: (text: string) => string): string | undefined {
  const fields = Array.from(template.matchAll(TEMPLATE_FIELD), ([, field = ""]) => valueAt(event, field) ?? undefined);
  if (fields.includes(undefined)) return undefined;
  return template.replace(TEMPLATE_FIELD, (_match, field: string) => redact(textOf(valueAt(event, field))));
}
