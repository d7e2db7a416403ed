import type { MethodHandlers, MethodName } from "@switchyard/protocol";
import { agentNamed, OPERATOR_KEY, operatorOrigin } from "@switchyard/runtime";
import { endTeam } from "./ending.ts";
import { sayTo, startTeam } from "./people.ts";
import { changeTeam } from "./progress.ts";
import { detailOf, summaryOf } from "./reports.ts";
import { type Office, plainName, type Room, teamNamed } from "./room.ts";

export type TeamMethods = MethodHandlers<Extract<MethodName, `teams.${string}`>>;

export function teamMethods(office: Office): TeamMethods {
  const { store, config } = office.services;
  const change = <Result>(id: number, body: (room: Room) => Promise<Result>): Promise<Result> =>
    store.transaction((tx) => changeTeam(office, tx, { id, by: OPERATOR_KEY }, body));

  return {
    "teams.list": async (page) => (await store.read.teams.list(page)).map(summaryOf),
    "teams.get": async ({ id, limit }) => detailOf(store.read, await teamNamed(store.read, id), limit),
    async "teams.start"({ agentId = config().defaultAgentId, ...given }) {
      const lead = agentNamed(config(), plainName(agentId));
      const request = { ...given, lead, origin: operatorOrigin("teams"), mayUseAnyAgent: true };
      return summaryOf(await store.transaction((tx) => startTeam(office, tx, request)));
    },
    "teams.say": ({ id, to, text }) => change(id, async (room) => ({ messageId: await sayTo(room, to, text) })),
    "teams.stop": ({ id }) =>
      change(id, async (room) => {
        await endTeam(room, { status: "stopped", text: "the operator stopped it." });
        return summaryOf(room.team);
      }),
  };
}
