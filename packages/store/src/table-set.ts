import type { TableContext } from "./database.ts";
import { Jobs } from "./queue/jobs.ts";
import { Approvals } from "./tables/approvals.ts";
import { Audit } from "./tables/audit.ts";
import { Buttons } from "./tables/buttons.ts";
import { Calls } from "./tables/calls.ts";
import { CardRecords } from "./tables/card-records.ts";
import { Cards } from "./tables/cards.ts";
import { Damage } from "./tables/damage.ts";
import { Events } from "./tables/events.ts";
import { Forecasts } from "./tables/forecasts.ts";
import { Goals } from "./tables/goals.ts";
import { HeldMessages } from "./tables/held-messages.ts";
import { HookCalls } from "./tables/hook-calls.ts";
import { Inbox } from "./tables/inbox.ts";
import { Letters } from "./tables/letters.ts";
import { Marks } from "./tables/marks.ts";
import { MemoryIndex } from "./tables/memory-index.ts";
import { MessageIndex } from "./tables/message-index.ts";
import { ModelCalls } from "./tables/model-calls.ts";
import { Nodes } from "./tables/nodes.ts";
import { Notes } from "./tables/notes.ts";
import { Outbox } from "./tables/outbox.ts";
import { Pairing } from "./tables/pairing.ts";
import { Rounds } from "./tables/rounds.ts";
import { RunInputs } from "./tables/run-inputs.ts";
import { RunReports } from "./tables/run-reports.ts";
import { Runs } from "./tables/runs.ts";
import { Schedules } from "./tables/schedules.ts";
import { SessionReports } from "./tables/session-reports.ts";
import { AgentSessions } from "./tables/sessions.ts";
import { Spending } from "./tables/spending.ts";
import { Teams } from "./tables/teams.ts";
import { Workflows } from "./tables/workflows.ts";
import { Upkeep } from "./upkeep/upkeep.ts";

/** Every table, in one scope. A transaction uses few of them, so each is made when it is asked for. */
export class TableSet {
  readonly #context: TableContext;

  constructor(context: TableContext) {
    this.#context = context;
  }

  get approvals(): Approvals {
    return new Approvals(this.#context);
  }

  get audit(): Audit {
    return new Audit(this.#context);
  }

  get buttons(): Buttons {
    return new Buttons(this.#context);
  }

  get calls(): Calls {
    return new Calls(this.#context);
  }

  get cardRecords(): CardRecords {
    return new CardRecords(this.#context);
  }

  get cards(): Cards {
    return new Cards(this.#context);
  }

  get damage(): Damage {
    return new Damage(this.#context);
  }

  get events(): Events {
    return new Events(this.#context);
  }

  get forecasts(): Forecasts {
    return new Forecasts(this.#context);
  }

  get goals(): Goals {
    return new Goals(this.#context);
  }

  get held(): HeldMessages {
    return new HeldMessages(this.#context);
  }

  get hookCalls(): HookCalls {
    return new HookCalls(this.#context);
  }

  get inbox(): Inbox {
    return new Inbox(this.#context);
  }

  get inputs(): RunInputs {
    return new RunInputs(this.#context);
  }

  get jobs(): Jobs {
    return new Jobs(this.#context);
  }

  get letters(): Letters {
    return new Letters(this.#context);
  }

  get marks(): Marks {
    return new Marks(this.#context);
  }

  get messageIndex(): MessageIndex {
    return new MessageIndex(this.#context);
  }

  get modelCalls(): ModelCalls {
    return new ModelCalls(this.#context);
  }

  get nodes(): Nodes {
    return new Nodes(this.#context);
  }

  get notes(): Notes {
    return new Notes(this.#context);
  }

  get outbox(): Outbox {
    return new Outbox(this.#context);
  }

  get pairing(): Pairing {
    return new Pairing(this.#context);
  }

  get rounds(): Rounds {
    return new Rounds(this.#context);
  }

  get runReports(): RunReports {
    return new RunReports(this.#context);
  }

  get runs(): Runs {
    return new Runs(this.#context);
  }

  get schedules(): Schedules {
    return new Schedules(this.#context);
  }

  get sessionReports(): SessionReports {
    return new SessionReports(this.#context);
  }

  get spending(): Spending {
    return new Spending(this.#context);
  }

  get teams(): Teams {
    return new Teams(this.#context);
  }

  get upkeep(): Upkeep {
    return new Upkeep(this.#context);
  }

  get workflows(): Workflows {
    return new Workflows(this.#context);
  }

  memoryIndexOf(scope: string): MemoryIndex {
    return new MemoryIndex(this.#context, scope);
  }

  /** A handle that cannot reach any other agent's sessions. */
  sessionsOf(agentId: string): AgentSessions {
    return new AgentSessions(this.#context, agentId);
  }
}
