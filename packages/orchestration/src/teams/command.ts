// `/team` in a chat.
import { MAX_TEAM_TEXT_CHARS } from "@switchyard/protocol";
import { type ChatCommand, type CommandContext, firstWord, labelOf, personKey } from "@switchyard/runtime";
import { conversationKey, type Team } from "@switchyard/store";
import { isSamePerson, visibleTo } from "../audiences.ts";
import { orRefusal } from "../refusals.ts";
import { endTeam } from "./ending.ts";
import { sayTo, startTeam } from "./people.ts";
import { changeTeam } from "./progress.ts";
import { membersOf } from "./reports.ts";
import { noSuchTeam, type Office, plainName } from "./room.ts";
import { tasksOf, wordTask } from "./task-list.ts";

const MAX_LISTED = 10;
const USAGE = [
  "/team lists the teams.",
  "/team start <goal>",
  "/team show <n>",
  "/team say <n> <member> <message>",
  "/team stop <n>",
].join("\n");

export function teamCommand(office: Office): ChatCommand {
  return {
    name: "team",
    description: "Start, follow, address and stop a team of agents",
    argument: "start <goal>, show <n>, say <n> <member> <message> or stop <n>",
    run: (context) => orRefusal(obey(office, context)),
  };
}

async function obey(office: Office, context: CommandContext): Promise<string> {
  const { tx, agent, origin, isOwner, args } = context;
  const [written, afterVerb] = firstWord(args);
  const verb = written.toLowerCase();
  if (verb === "" || verb === "list") return list(context);
  if (afterVerb === "" || !["start", "show", "say", "stop"].includes(verb)) return USAGE;
  if (afterVerb.length > MAX_TEAM_TEXT_CHARS) return `That is too long. Keep it to ${MAX_TEAM_TEXT_CHARS} characters.`;
  if (verb === "start") {
    const { id } = await startTeam(office, tx, { goal: afterVerb, lead: agent, origin, mayUseAnyAgent: isOwner });
    return `I started team ${id}, and will bring you its result. To follow it: /team show ${id}`;
  }

  const [number, rest] = firstWord(afterVerb);
  const team = /^#?\d{1,9}$/.test(number) ? await tx.teams.find(Number(number.replace("#", ""))) : undefined;
  if (!team || !visibleTo(origin.audience)(team)) throw noSuchTeam(labelOf(number));
  if (verb === "show") return show(context, team);

  // Its members act with the rights of whoever started it.
  if (!isOwner && !isSamePerson(origin, team.origin))
    return "Only an owner, or whoever started it, may address or stop this team.";
  const { id } = team;
  const by = personKey(origin.address, origin.sender);
  if (verb === "stop") {
    const quiet = conversationKey(origin.address) === conversationKey(team.origin.address);
    const text = `"${labelOf(origin.sender.name)}" stopped it.`;
    await changeTeam(office, tx, { id, by }, (room) => endTeam(room, { status: "stopped", text, quiet }));
    return `I stopped team ${id}.`;
  }
  const [name, text] = firstWord(rest);
  if (text === "") return USAGE;
  await changeTeam(office, tx, { id, by }, (room) => sayTo(room, name, text, origin));
  return `${plainName(name)} has your message, and will answer here.`;
}

async function list({ tx, origin: { audience } }: CommandContext): Promise<string> {
  const teams = await tx.teams.list({ audience: audience.isOwner ? undefined : audience, limit: MAX_LISTED });
  return teams.map(wordTeam).join("\n") || "There is no team yet. To start one: /team start <goal>";
}

async function show({ tx }: CommandContext, team: Team): Promise<string> {
  const members = (await membersOf(tx, team)).map(({ name, state }) => `${name} (${state})`);
  const tasks = (await tasksOf(tx, team)).map(wordTask);
  return [wordTeam(team), members.join(", "), tasks.join("\n"), team.result].filter(Boolean).join("\n\n");
}

function wordTeam({ id, status, goal }: Team): string {
  return `Team ${id}, ${status}: ${labelOf(goal)}`;
}
