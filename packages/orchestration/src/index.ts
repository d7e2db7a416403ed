// The features that make work last beyond a conversation, with the admin methods that serve them.
import type { Feature, Services } from "@switchyard/runtime";
import { type BoardMethods, boardMethods } from "./board/admin.ts";
import { boardChatFeature } from "./board/chat/feature.ts";
import { boardFeature } from "./board/feature.ts";
import { type GoalMethods, goalMethods } from "./coordinator/admin.ts";
import { coordinatorFeature } from "./coordinator/feature.ts";
import { type HookMethods, hookMethods } from "./hooks/admin.ts";
import { hooksFeature } from "./hooks/feature.ts";
import { mailboxFeature } from "./mailbox/feature.ts";
import type { Mailbox } from "./mailbox/mailbox.ts";
import { type RoundMethods, roundMethods } from "./rounds/admin.ts";
import { interjectionsFeature, roundChatFeature } from "./rounds/chat/feature.ts";
import { type RoundExportMethods, roundExportMethods } from "./rounds/export/admin.ts";
import { roundsFeature } from "./rounds/feature.ts";
import { forecastFeature } from "./rounds/forecast/feature.ts";
import { type ScheduleMethods, scheduleMethods } from "./schedules/admin.ts";
import { schedulesFeature } from "./schedules/feature.ts";
import { type TeamMethods, teamMethods } from "./teams/admin.ts";
import { teamsFeature } from "./teams/feature.ts";
import { type WorkflowMethods, workflowMethods } from "./workflows/admin.ts";
import { batchFeature } from "./workflows/batch/feature.ts";
import { workflowChatFeature } from "./workflows/chat/feature.ts";
import { lazyEngine, workflowFeature } from "./workflows/feature.ts";

export { HookReceiver } from "./hooks/receiver.ts";
export { type Courier, Mailbox } from "./mailbox/mailbox.ts";
export { applyEvent } from "./mailbox/receipts.ts";
export { replay } from "./rounds/guard/state.ts";
export { adoptSchedule, type NewSchedule } from "./schedules/adopt.ts";
export { chatlessOrigin } from "./schedules/rights.ts";
export { type Calendar, checkedTiming, loadCalendar, refusal } from "./schedules/timing.ts";

export type OrchestrationMethods = BoardMethods &
  GoalMethods &
  HookMethods &
  RoundExportMethods &
  RoundMethods &
  ScheduleMethods &
  TeamMethods &
  WorkflowMethods;

export function orchestrationFeatures(services: Services, mailbox: Mailbox): Feature[] {
  const engine = lazyEngine(services);
  return [
    interjectionsFeature({ services, mailbox }),
    boardFeature(services),
    schedulesFeature(services),
    hooksFeature(services),
    boardChatFeature(services),
    workflowFeature(services, engine),
    workflowChatFeature(services, engine),
    batchFeature(services, engine),
    coordinatorFeature(services, engine),
    mailboxFeature(mailbox),
    teamsFeature({ services, mailbox }),
    roundsFeature({ services, mailbox }),
    forecastFeature({ services, mailbox }),
    roundChatFeature({ services, mailbox }),
  ];
}

export function orchestrationMethods(services: Services, mailbox: Mailbox): OrchestrationMethods {
  return {
    ...boardMethods(services),
    ...scheduleMethods(services),
    ...teamMethods({ services, mailbox }),
    ...roundMethods({ services, mailbox }),
    ...roundExportMethods(services),
    ...hookMethods(services),
    ...goalMethods(services),
    ...workflowMethods(services, lazyEngine(services)),
  };
}
