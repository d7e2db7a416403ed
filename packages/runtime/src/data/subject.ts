// From `channel:id` to everything that one person is called.
import type { Config } from "@switchyard/config";
import { RequestError } from "@switchyard/protocol";
import type { Subject } from "@switchyard/store";
import { folderName } from "../inbox/speaker.ts";

const CHANNELS = ["telegram", "slack", "discord"];

export function subjectOf(
  { router, identityLinks }: Pick<Config, "router" | "identityLinks">,
  person: string,
): Subject {
  const [, channel = "", id = ""] = /^([a-z]+)\s*:\s*([\w-]+)$/.exec(person.toLowerCase()) ?? [];
  if (!CHANNELS.includes(channel)) {
    const remedy = `Write one of ${CHANNELS.join(", ")}, a colon and the sender's id, such as telegram:1001.`;
    throw new RequestError("bad_request", `"${person}" does not name a person. ${remedy}`);
  }

  const name = router.linkedName(channel, id);
  // A bare id in a link counts on every channel, and the first name that lists an id has it.
  const linked = Object.values(identityLinks)
    .flat()
    .map((written) => written.trim().toLowerCase().replace(/^.*:/, ""))
    .flatMap((bare) => CHANNELS.map((each) => ({ channel: each, id: bare })))
    .filter((other) => name !== undefined && router.linkedName(other.channel, other.id) === name);
  const senders = [
    ...new Map([{ channel, id }, ...linked].map((each) => [`${each.channel}:${each.id}`, each])).values(),
  ];

  // What they said before the link was made lies under the ids themselves.
  const names = [...(name === undefined ? [] : [name]), ...senders.map((each) => `${each.channel}-${each.id}`)];
  return { senders, audiences: names.map(folderName) };
}
