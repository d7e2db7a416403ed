// A harness's request for permission becomes an approval, which covers that one request and nothing else.

import { randomUUID } from "node:crypto";
import { type LoopOutcome, ToolError } from "@switchyard/agent";
import { contractRefusal, describeAction, type PermissionRequest } from "@switchyard/tools/acp";
import { legible, MAX_ACTION_CHARS } from "../../approvals/gate.ts";
import { requestApproval } from "../../approvals/request.ts";
import { isPaused } from "../../runs/pausing.ts";
import { recordRefusal } from "./recorder.ts";
import { WAITS_FOR_PERSON, type Work } from "./work.ts";

/** The id is known only to the process that asked, so a decision cannot reach another request after a restart. */
export interface Asked {
  callId: string;
  request: PermissionRequest;
}

/** Gives nothing when the request was refused outright. */
export async function askApprover(work: Work, request: PermissionRequest): Promise<Asked | undefined> {
  const { journal, setting, harness } = work;
  const { services } = setting;
  const callId = `harness ${randomUUID()}`;
  const text = legible(
    services.redact(`Let the harness "${harness.name}" do this once?\n${describeAction(request.action)}`),
  );
  try {
    checkAskable(work, request, text);
    const approval = { kind: "approval" as const, callId, text, choices: [] };
    const caller = { ...setting, run: journal.run };
    await journal.lease.transaction((tx) => requestApproval(tx, caller, approval, services.store.now()));
    return { callId, request };
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    await recordRefusal(work, request.action, error.message);
    request.answer(false);
    return undefined;
  }
}

/** Gives an outcome while the harness must go on waiting. */
export async function passOnDecision(work: Work, { callId, request }: Asked): Promise<LoopOutcome | undefined> {
  const { id } = work.journal.run;
  const { read } = work.setting.services.store;
  const approval = await read.approvals.latestFor(id, callId, "approval");
  if (approval?.status === "pending") return WAITS_FOR_PERSON;
  if (await isPaused(read, id)) return { kind: "waiting", reason: "resume" };
  request.answer(approval?.status === "approved");
  return undefined;
}

function checkAskable(
  { journal, setting, cwd }: Work,
  { action, canAllowOnce }: PermissionRequest,
  text: string,
): void {
  const { terms, origin } = journal.run;
  const scope = { workspace: terms.folder ? setting.agent.workspace : cwd, audience: origin.audience, limits: terms };
  const refusal = contractRefusal(action, scope);
  if (refusal) throw new ToolError(refusal);
  if (terms.isOffline && action.kind === "fetch") throw new ToolError("This task may not use the network.");
  if (!canAllowOnce) throw new ToolError("The harness offers no way to allow it only once.");
  if (text.length > MAX_ACTION_CHARS) {
    throw new ToolError(`At ${text.length} characters it is too long to show (the limit is ${MAX_ACTION_CHARS}).`);
  }
}
