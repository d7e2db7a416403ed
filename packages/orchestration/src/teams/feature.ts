// Teams as a feature of the runtime.
import { endRun, type Feature } from "@switchyard/runtime";
import type { JobHandler, Transaction } from "@switchyard/store";
import { MAIL_POOL } from "../mailbox/mailbox.ts";
import { teamCommand } from "./command.ts";
import { changeTeam, TIMER_JOB } from "./progress.ts";
import { type Office, type Room, teamNamed } from "./room.ts";
import { leadTool, reportTool, sendTool } from "./tools/members.ts";
import { startTool } from "./tools/start.ts";
import { taskTool } from "./tools/tasks.ts";
import { afterIdleCheck, teamHost } from "./turns.ts";

const BOARD_JOB = "team-board";

export function teamsFeature(office: Office): Feature {
  const { config } = office.services;
  office.mailbox.serve("team", teamHost(office));
  const forSeats = [sendTool(office), taskTool(office), leadTool(office), reportTool(office)];
  const start = startTool(office);
  const forConversations = (): (typeof start)[] => (config().teams.tool ? [start] : []);

  return {
    commands: [teamCommand(office)],
    tools: () => [...forSeats, ...forConversations()],
    knownTools: forConversations,
    jobs: { [TIMER_JOB]: jobThat(office, inspectMail), [BOARD_JOB]: jobThat(office, async () => {}) },

    async onEvent(tx, { event, payload }) {
      // A person may have moved the card. The team looks afterwards, since it may be in the middle of a change itself.
      if (event === "card.changed" && !["created", "claim", "comment"].includes(payload.change)) {
        const [, id] = /^team-(\d{1,9})$/.exec(payload.board) ?? [];
        if (id && (await tx.teams.find(Number(id)))?.endedAt === null)
          await tx.jobs.enqueue({ kind: BOARD_JOB, subject: id, lane: `team:${id}:board`, pool: MAIL_POOL });
      }
      if (event === "tool.finished" && payload.name === "team_lead" && !payload.isError) {
        const { source } = (await tx.runs.get(payload.runId)).origin;
        const { endedAt, result } = await teamNamed(tx, Number(source?.id));
        // The lead's last turn ends with the call that finished the team, and costs no further step.
        if (endedAt !== null)
          await endRun(
            tx,
            payload.runId,
            { status: "succeeded", result, error: null },
            { config: config(), quiet: true },
          );
      }
      if (event === "run.ended" && payload.kind === "step" && payload.runId === payload.rootId) {
        const check = await tx.runs.get(payload.runId);
        const team = check.origin.source?.kind === "team" && (await teamNamed(tx, Number(check.origin.source.id)));
        if (team && team.endedAt === null)
          await changeTeam(office, tx, { id: team.id }, (room) => afterIdleCheck(room, check));
      }
    },
  };
}

async function inspectMail({ tx, team, mailbox, space, config }: Room): Promise<void> {
  team.hasTimer = false;
  await mailbox.inspect(tx, space, config.teams.receiptSeconds * 1000);
}

function jobThat(office: Office, change: (room: Room) => Promise<void>): JobHandler {
  const work = (tx: Transaction, id: string): Promise<void> => changeTeam(office, tx, { id: Number(id) }, change);
  return {
    run: (lease) =>
      lease.transaction(async (tx) => {
        await lease.finish(tx);
        await work(tx, lease.job.subject);
      }),
    abandon: (tx, job) => work(tx, job.subject),
  };
}
