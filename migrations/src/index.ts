// One numbered set of migrations for every database. A released migration is never changed.
import type { Migration } from "kysely";
import { createBase } from "./0001-base.ts";
import { createApprovals } from "./0002-approvals.ts";
import { createSearch } from "./0003-search.ts";
import { createBudgets } from "./0004-budgets.ts";
import { createBoard } from "./0005-board.ts";
import { createSchedules } from "./0006-schedules.ts";
import { createHooks } from "./0007-hooks.ts";
import { createWorkflows } from "./0008-workflows.ts";
import { createMail } from "./0009-mail.ts";
import { createRounds } from "./0010-rounds.ts";
import { createTeams } from "./0011-teams.ts";
import { createGoals } from "./0012-goals.ts";
import { createForecasts } from "./0013-forecasts.ts";
import { createRetention } from "./0014-retention.ts";
import type { Dialect } from "./dialect.ts";

export type { Dialect } from "./dialect.ts";

export function migrationsFor(dialect: Dialect): Record<string, Migration> {
  return {
    "0001-base": { up: (db) => createBase(db, dialect) },
    "0002-approvals": { up: (db) => createApprovals(db, dialect) },
    "0003-search": { up: (db) => createSearch(db, dialect) },
    "0004-budgets": { up: createBudgets },
    "0005-board": { up: (db) => createBoard(db, dialect) },
    "0006-schedules": { up: (db) => createSchedules(db, dialect) },
    "0007-hooks": { up: (db) => createHooks(db, dialect) },
    "0008-workflows": { up: createWorkflows },
    "0009-mail": { up: (db) => createMail(db, dialect) },
    "0010-rounds": { up: (db) => createRounds(db, dialect) },
    "0011-teams": { up: (db) => createTeams(db, dialect) },
    "0012-goals": { up: createGoals },
    "0013-forecasts": { up: (db) => createForecasts(db, dialect) },
    "0014-retention": { up: createRetention },
  };
}
