// Webhooks as a feature of the runtime: it follows the runs and cards that calls have started.
import { BUILT_IN_HOOKS, HOOK_SENDER, type HookSettings, type StatusNotice } from "@switchyard/protocol";
import type { Feature, Services } from "@switchyard/runtime";
import type { Transaction } from "@switchyard/store";
import { cardNamed } from "../board/desk.ts";
import { PAYLOAD_ENTRY } from "./actions.ts";
import { cardSettled, FAILING, runEnded } from "./outcome.ts";
import { dataMessage } from "./template.ts";

const SETTLING_MOVES = ["complete", "block", "archive"];

export function hooksFeature({ store, config }: Services): Feature {
  return {
    async onEvent(tx, { event, payload }) {
      if (event === "run.queued" && payload.parentId === null && payload.sessionKey.includes(":card:")) {
        await showPayload(tx, payload.runId);
      } else if (event === "run.ended" && (payload.kind === "hook" || payload.kind === "workflow")) {
        const run = await tx.runs.get(payload.runId);
        if (run.kind === "workflow" && (run.parentId !== null || run.origin.source?.kind !== "hook")) return;
        const call = await tx.hookCalls.find(Number(run.origin.source?.id));
        if (call) await runEnded(tx, config(), call, run);
      } else if (event === "card.changed" && SETTLING_MOVES.includes(payload.change)) {
        const call = await tx.hookCalls.ofCard(payload.cardId);
        if (call) await cardSettled(tx, config(), call, await cardNamed(tx, payload.cardId));
      }
    },

    async notices(): Promise<StatusNotice[]> {
      const { hooks } = config();
      if (!hooks) return [];
      const names = new Set(hookNames(hooks));
      const failing = [...(await store.read.marks.list(FAILING, "")).keys()].filter((name) => names.has(name));
      const message = `The latest call of ${failing.join(", ")} failed. "switchyard hooks list" shows why.`;
      return failing.length > 0 ? [{ severity: "warning", subject: "hooks", message }] : [];
    },
  };
}

function hookNames({ mappings }: HookSettings): string[] {
  return [...BUILT_IN_HOOKS, ...mappings.map(({ name }) => name)];
}

/** Each attempt at a hook's card gets the data after its brief, and apart from it. */
async function showPayload(tx: Transaction, runId: string): Promise<void> {
  const { origin, steps } = await tx.runs.get(runId);
  const [kind, hook = ""] = origin.sender.id.split(":");
  if (kind !== HOOK_SENDER || origin.source?.kind !== "card" || steps > 0) return;
  const [entry] = await tx.cardRecords.entries(Number(origin.source.id), { kind: PAYLOAD_ENTRY, limit: 1 });
  if (entry) await tx.inputs.add(runId, dataMessage(hook, entry.text));
}
