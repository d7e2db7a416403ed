import type { SequencedEvent } from "@switchyard/protocol";
import { expect, test } from "vitest";
import { ChatView } from "./view.ts";

const event = (name: string, payload: object) =>
  ({ event: name, seq: 1, payload: { runId: "r", rootId: "r", sessionKey: "s", ...payload } }) as SequencedEvent;
const delta = (text: string, restart = false) => event("chat.delta", { text, restart });
const answer = (text: string, runId = "r") => event("chat.message", { kind: "answer", text, runId });
const notice = (text: string) => event("chat.message", { kind: "notice", text });
const tool = event("tool.finished", { name: "read", isError: false });
const failed = event("run.ended", { status: "failed", error: "no model answered", treeSettled: true });

test.each([
  ["a streamed answer shows once", [delta("Plat"), delta("form 4."), answer("Platform 4.")], "Platform 4.\n"],
  ["the final message adds what was not streamed", [delta("Plat"), answer("Platform 4.")], "Platform 4.\n"],
  ["an answer that was not streamed shows whole", [answer("Platform 4.")], "Platform 4.\n"],
  ["trimming the answer does not repeat it", [delta("\nYes.\n"), answer("Yes.")], "\nYes.\n"],
  ["nor does trimming a half-streamed one", [delta(" Ye"), answer("Yes.")], " Yes.\n"],
  ["a restart that agrees goes on", [delta("Plat"), delta("Platform", true), answer("Platform")], "Platform\n"],
  ["a restart that differs takes a new line", [delta("Gate"), delta("Dock", true), answer("Dock")], "Gate\nDock\n"],
  ["an empty restart ends the line", [delta("Gate"), delta("", true), delta("Dock"), answer("Dock")], "Gate\nDock\n"],
  ["a tool has its own line", [delta("Look"), tool, delta("Ok", true), answer("Ok")], "Look\n<· used read>Ok\n"],
  ["two runs may say the same", [delta("Done"), answer("Done"), answer("Done", "other")], "Done\nDone\n"],
  ["a failure is told once", [delta("Ha"), notice("Sorry."), failed], "Ha\n<Sorry.>"],
  ["a failure without a notice is still told", [failed], "<The run failed: no model answered>"],
])("%s", (_title, events, expected) => {
  let screen = "";
  const view = new ChatView({ write: (text) => (screen += text), note: (text) => (screen += `<${text}>`) });
  for (const each of events) view.show(each);
  expect(screen).toBe(expected);
});
