// Every admin method, declared once. These declarations type the server and its clients, and make the reference page.
import type * as z from "zod";
import { agentMethods } from "./agents.ts";
import { approvalMethods } from "./approvals.ts";
import { boardMethods } from "./board.ts";
import { budgetMethods } from "./budgets.ts";
import { configMethods } from "./config.ts";
import { controlMethods } from "./control.ts";
import { conversationMethods } from "./conversations.ts";
import { doctorMethods } from "./doctor.ts";
import { dataMethods } from "./data.ts";
import { gatewayMethods } from "./gateway.ts";
import { goalMethods } from "./goals.ts";
import { hookMethods } from "./hooks.ts";
import { messageMethods } from "./messages.ts";
import { nodeMethods } from "./nodes.ts";
import { roundExportMethods } from "./round-export.ts";
import { roundMethods } from "./rounds.ts";
import { scheduleMethods } from "./schedules.ts";
import { specialistMethods } from "./specialists.ts";
import { teamMethods } from "./teams.ts";
import { workflowMethods } from "./workflows.ts";

export { MAX_EDITED_FILE_CHARS } from "./agents.ts";
export type { Approval, ApprovalStatus } from "./approvals.ts";
export { MAX_PEEKED_STEPS, MAX_STEER_CHARS, type Peek } from "./control.ts";
export { MAX_CHAT_CHARS, type TranscriptItem } from "./conversations.ts";
export type { MethodDeclaration } from "./declare.ts";
export type { Role } from "./gateway.ts";
export type { GoalDetail, GoalSummary } from "./goals.ts";
export { type RoundDetail, type RoundDraft, type RoundEntry, type RoundSummary, roundDraftSchema } from "./rounds.ts";
export type { WorkflowDetail, WorkflowFile, WorkflowSummary } from "./workflows.ts";

export const methods = {
  ...gatewayMethods,
  ...nodeMethods,
  ...doctorMethods,
  ...agentMethods,
  ...specialistMethods,
  ...configMethods,
  ...conversationMethods,
  ...controlMethods,
  ...dataMethods,
  ...messageMethods,
  ...approvalMethods,
  ...budgetMethods,
  ...boardMethods,
  ...hookMethods,
  ...scheduleMethods,
  ...workflowMethods,
  ...teamMethods,
  ...goalMethods,
  ...roundMethods,
  ...roundExportMethods,
};

export type MethodName = keyof typeof methods;
export type MethodInput<Name extends MethodName> = z.input<(typeof methods)[Name]["params"]>;
export type MethodParams<Name extends MethodName> = z.output<(typeof methods)[Name]["params"]>;
export type MethodResult<Name extends MethodName> = z.output<(typeof methods)[Name]["result"]>;

/** What a feature gives the gateway to serve some methods. `actor` says who asks, as the audit trail names them. */
export type MethodHandlers<Names extends MethodName> = {
  [Name in Names]: (params: MethodParams<Name>, actor: string) => Promise<MethodResult<Name>> | MethodResult<Name>;
};
