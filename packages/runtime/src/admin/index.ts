// The admin methods that the runtime serves, one file for each area.
import type { Feature } from "../features/feature.ts";
import type { Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { type AgentMethods, agentMethods } from "./agents.ts";
import { type ApprovalMethods, approvalMethods } from "./approvals.ts";
import { type BudgetMethods, budgetMethods } from "./budgets.ts";
import { type ChatMethods, chatMethods } from "./chat.ts";
import { type ControlMethods, controlMethods } from "./control.ts";
import { type DataMethods, dataMethods } from "./data.ts";
import { type FileMethods, fileMethods } from "./files.ts";
import { type HistoryMethods, historyMethods } from "./history.ts";
import { type MessageMethods, messageMethods } from "./messages.ts";
import { type SpecialistMethods, specialistMethods } from "./specialists.ts";

export type RuntimeMethods = AgentMethods &
  ApprovalMethods &
  BudgetMethods &
  ChatMethods &
  ControlMethods &
  DataMethods &
  FileMethods &
  HistoryMethods &
  MessageMethods &
  SpecialistMethods;

export function runtimeMethods(services: Services, turns: Turns, features: readonly Feature[]): RuntimeMethods {
  return {
    ...agentMethods(services, features),
    ...approvalMethods(services),
    ...budgetMethods(services),
    ...chatMethods(services, turns),
    ...controlMethods(services),
    ...dataMethods(services),
    ...fileMethods(services),
    ...historyMethods(services),
    ...messageMethods(services),
    ...specialistMethods(services),
  };
}
