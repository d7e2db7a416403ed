import type { AgentConfig } from "@switchyard/config";
import { type MethodHandlers, type MethodName, type MethodResult, RequestError } from "@switchyard/protocol";
import { agentNamed, operatorOrigin, type Services } from "@switchyard/runtime";
import type { Transaction } from "@switchyard/store";
import { lazyDesk } from "./desk.ts";
import { abort, replaceOutput, rerunFrom } from "./engine/control.ts";
import { type Engine, Pass } from "./engine/pass.ts";
import type { Choice } from "./files/library.ts";
import { detailOf, findWorkflow, summaryOf } from "./reports.ts";
import { signalAll, signalOne } from "./signals.ts";
import { startChecked } from "./starts.ts";

export type WorkflowMethods = MethodHandlers<Extract<MethodName, `workflows.${string}`>>;

type Going = MethodResult<"workflows.run">;

const LIST_COMMAND = '"switchyard workflow list"';

export function workflowMethods(services: Services, engine: () => Promise<Engine>): WorkflowMethods {
  const { store, config } = services;
  const desk = lazyDesk(services, engine);
  const agentOf = (id = config().defaultAgentId): AgentConfig => agentNamed(config(), id.toLowerCase());
  const going = async (tx: Transaction, id: string): Promise<Going> => ({ id, status: (await tx.runs.get(id)).status });
  /** `change` gives the run that goes on. */
  const control = async (id: string, change: (pass: Pass) => Promise<string>): Promise<Going> => {
    const loaded = await engine();
    return store.transaction(async (tx) => {
      const pass = await Pass.open(loaded, tx, (await findWorkflow(tx, id, LIST_COMMAND)).id);
      if (!pass) throw new Error(`The workflow ${id} is missing from the store.`);
      return going(tx, await change(pass));
    });
  };

  return {
    async "workflows.files"({ agentId }) {
      const library = (await desk()).library();
      return library.offered.map((entry) => library.describe(entry, agentOf(agentId)));
    },
    async "workflows.check"(params) {
      const library = (await desk()).library();
      return library.describe(library.find(choiceOf(params)), agentOf(params.agentId));
    },
    async "workflows.run"(params) {
      const library = (await desk()).library();
      const starter = { agent: agentOf(params.agentId), origin: operatorOrigin("workflows") };
      const checked = library.checked(library.find(choiceOf(params)), starter.agent);
      return store.transaction(async (tx) =>
        going(tx, await startChecked(tx, config(), checked, params.inputs, starter)),
      );
    },
    async "workflows.list"(filter) {
      const runs = await store.read.runReports.list({ ...filter, kind: "workflow" });
      return Promise.all(runs.map((run) => summaryOf(store.read, run)));
    },
    // In a transaction, so that the units and their runs are of one moment.
    "workflows.get": ({ id }) =>
      store.transaction(async (tx) => detailOf(tx, await findWorkflow(tx, id, LIST_COMMAND))),
    "workflows.rerun": ({ id, step }) => control(id, (pass) => rerunFrom(pass, step)),
    "workflows.replace": ({ id, step, output = null }, actor) =>
      control(id, (pass) => replaceOutput(pass, step, output, actor)),
    async "workflows.signal"({ id, event, payload }) {
      const loaded = await engine();
      return store.transaction(async (tx) => {
        if (id === undefined) return { ids: await signalAll(loaded, tx, { event, payload }) };
        return { ids: await signalOne(loaded, tx, await findWorkflow(tx, id, LIST_COMMAND), { event, payload }) };
      });
    },
    "workflows.abort": ({ id }) =>
      control(id, async (pass) => {
        await abort(pass, "the operator");
        return pass.run.id;
      }),
  };
}

function choiceOf({ name, text, file }: { name?: string; text?: string; file?: string }): Choice {
  if (name !== undefined && text === undefined) return { name };
  if (text !== undefined && name === undefined) return { text, file };
  throw new RequestError("bad_request", "Give either the name of a workflow or the text of one.");
}
