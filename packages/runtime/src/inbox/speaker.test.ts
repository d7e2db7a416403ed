import { expect, test } from "vitest";
import { speakerOf } from "./speaker.ts";

const config = {
  agents: new Map([["main", { id: "main" }]]),
  router: { resolve: () => ({ agentId: "main", sessionKey: "agent:main:discord:channel:2" }) },
};
const route = { channel: "discord", peer: { kind: "channel", id: "2" }, parentPeer: { kind: "channel", id: "1" } };

test.each([
  [false, "discord-1"],
  [true, "discord-2"],
])("a thread with isPrivateThread %s has the audience %s", (isPrivateThread, id) => {
  const arrival = { route, sender: { id: "7" }, isPrivateThread };
  const { origin } = speakerOf(arrival, config, { isOwner: true }, { instructions: [] });
  expect(origin.audience).toEqual({ kind: "group", id, isOwner: false });
});
