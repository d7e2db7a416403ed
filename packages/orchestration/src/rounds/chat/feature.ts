// Rounds in a conversation: a command and a tool that start one, its mirror, and people's interjections.
import { ADMIN_CHANNEL } from "@switchyard/protocol";
import type { ChatCommand, Feature } from "@switchyard/runtime";
import { orRefusal } from "../../refusals.ts";
import { type RoundDesk, roundNamed } from "../desk.ts";
import { obey, say } from "./command.ts";
import { advanceMirror, afterPost, echoIn, forgetPost, MIRROR_JOB, openMirror } from "./mirror.ts";
import { isOpen, maySteer, roundIn } from "./thread.ts";
import { deliverToOperator, roundTool } from "./tool.ts";

export function roundChatFeature(desk: RoundDesk): Feature {
  const { services } = desk;
  const tools = [roundTool(desk)];
  return {
    commands: [roundCommand(desk)],
    tools: () => (services.config().rounds.hasTool ? tools : []),
    objectionToBot: (message, tables) => echoIn(tables, services.config(), message),
    pools: { [MIRROR_JOB]: 4 },
    jobs: {
      [MIRROR_JOB]: {
        run: (lease) =>
          lease.transaction(async (tx) => {
            await lease.finish(tx);
            await afterPost(tx, services, lease.job);
          }),
        abandon: forgetPost,
      },
    },

    async onEvent(tx, stored) {
      if (stored.event !== "round.changed") return;
      const { roundId, event } = stored.payload;
      if (event.kind === "opened" && (await roundNamed(tx, roundId)).origin.address.channel !== ADMIN_CHANNEL) {
        await openMirror(tx, roundId);
      }
      if (event.kind === "message" || event.kind === "closed") await advanceMirror(tx, services.config(), roundId);
      if (event.kind === "closed") await deliverToOperator(tx, roundId);
    },
  };
}

/** Goes before other features, which may read `@agent` in their own way. */
export function interjectionsFeature(desk: RoundDesk): Feature {
  return {
    async commandIn(message, speaker, tables) {
      // A round cannot carry files, so a message that has some stays a turn.
      if (message.attachments.length > 0) return undefined;
      const round = await roundIn(tables, message);
      if (!round || !isOpen(round) || !maySteer(speaker, round)) return undefined;
      return {
        ...roundCommand(desk),
        isForEveryone: true,
        run: (context) => orRefusal(say(desk, context, round, context.args)),
      };
    },
  };
}

function roundCommand(desk: RoundDesk): ChatCommand {
  return {
    name: "round",
    description: "Have agents deliberate here, and steer them",
    argument: "a topic and members, or status, say, excuse or abort",
    run: (context) => orRefusal(obey(desk, context)),
  };
}
