import type { MethodResult } from "@switchyard/protocol";
import type { Command } from "commander";
import { callGateway, withGateway } from "../client.ts";
import { type JsonOption, subcommand } from "../flags.ts";
import { addExamples } from "../help.ts";
import { commandLine } from "../invocation.ts";
import { duration, note, oneLine, print, printJson, table } from "../output.ts";
import { gather } from "../paging.ts";

interface Person {
  channel: string;
  senderId: string;
  senderName: string;
}

export function define(command: Command): void {
  subcommand(command, "list", "List the strangers who wait to be let in")
    .option("--approved", "list those who were let in instead")
    .action((options: JsonOption & { approved?: boolean }) => (options.approved ? listApproved : listWaiting)(options));
  subcommand(command, "approve <channel> <code>", "Let in the sender who was given this code").action(approve);
  subcommand(command, "reject <channel> <code>", "Drop a request").action(reject);
  subcommand(command, "revoke <channel> <sender-id>", "Take back a pairing").action(revoke);

  addExamples(
    command,
    "switchyard pairing list",
    "switchyard pairing approve telegram K7M2QX9P",
    "switchyard pairing revoke telegram 1001",
    "switchyard pairing reject telegram K7M2QX9P",
  );
}

function nameOf({ channel, senderId, senderName }: Person): string {
  return oneLine(`${senderName} (${channel}:${senderId})`);
}

async function listWaiting({ json }: JsonOption): Promise<void> {
  const requests = await withGateway((client) =>
    gather<MethodResult<"pairing.list">[number]>(Infinity, (limit, { length: offset }) =>
      client.call("pairing.list", { limit, offset }),
    ),
  );
  if (json) return printJson(requests);
  if (requests.length === 0) return note("Nobody is waiting. A stranger who writes to the bot is given a code.");
  const rows = requests.map(({ channel, accountId, code, senderId, senderName, expiresAt }) => {
    return [channel, accountId, code, duration((expiresAt - Date.now()) / 1000), senderId, senderName];
  });
  print(table([["CHANNEL", "ACCOUNT", "CODE", "EXPIRES IN", "SENDER", "NAME"], ...rows]).join("\n"));
  note(`\nTo let someone in: ${commandLine("pairing", "approve", "CHANNEL", "CODE")}`);
}

async function listApproved({ json }: JsonOption): Promise<void> {
  const people = await withGateway((client) =>
    gather<MethodResult<"pairing.approved">[number]>(Infinity, (limit, { length: offset }) =>
      client.call("pairing.approved", { limit, offset }),
    ),
  );
  if (json) return printJson(people);
  if (people.length === 0) return note("Nobody has been let in by pairing.");
  const rows = people.map(({ channel, accountId, senderId, senderName, isOwner }) => {
    return [channel, accountId, senderId, isOwner ? "yes" : "no", senderName];
  });
  print(table([["CHANNEL", "ACCOUNT", "SENDER", "OWNER", "NAME"], ...rows]).join("\n"));
}

async function approve(channel: string, code: string, { json }: JsonOption): Promise<void> {
  const person = await callGateway("pairing.approve", { channel, code });
  if (json) return printJson(person);
  print(`Let in ${nameOf(person)}${person.isOwner ? ", as the owner" : ""}.`);
}

async function reject(channel: string, code: string, { json }: JsonOption): Promise<void> {
  const person = await callGateway("pairing.reject", { channel, code });
  if (json) return printJson(person);
  print(`Dropped the request of ${nameOf(person)}.`);
}

async function revoke(channel: string, senderId: string, { json }: JsonOption): Promise<void> {
  const result = await callGateway("pairing.revoke", { channel, senderId });
  if (json) return printJson(result);
  print(`Took back the pairing of ${channel}:${senderId}.`);
}
