// The commands that end the work in hand.
import { plural } from "@switchyard/protocol";
import { chatKey, conversationKey, type Run } from "@switchyard/store";
import { shortId } from "../control/lookup.ts";
import { wordMessage } from "../inbox/wording.ts";
import { cancelRun } from "../runs/cancel.ts";
import { keepForNextTurn } from "../runs/end-run.ts";
import { type ChatCommand, type CommandContext, takeAsMessage } from "./command.ts";

/** A card outlives the conversation that asked for it, and is stopped on the board. */
function isConversationsOwn({ origin }: Run): boolean {
  return origin.source?.kind !== "card";
}

/** Cut off halfway, a workflow would leave its effects standing, so it is stopped only by its own command. */
function isInWorkflow(run: Run | undefined, live: readonly Run[]): boolean {
  if (!run) return false;
  const parent = live.find(({ id }) => id === run.parentId);
  return run.kind === "workflow" || isInWorkflow(parent, live);
}

/** One goes down with a turn that is still at work above it. */
async function wordWorkflows({ tx }: CommandContext, begunHere: readonly Run[]): Promise<string> {
  const parentOf = (run: Run): Run | undefined => begunHere.find(({ id }) => id === run.parentId);
  let words = "";
  for (const run of begunHere.filter((each) => each.kind === "workflow" && !isInWorkflow(parentOf(each), begunHere))) {
    const id = shortId(run.id);
    words +=
      (await tx.runs.get(run.id)).endedAt === null
        ? `\nThe workflow ${run.label} goes on. To stop it: /workflow cancel ${id}`
        : `\nThe workflow ${run.label} (${id}) was cancelled too. Nothing was undone.`;
  }
  return words;
}

/** Stops all that began in this conversation, whichever agent has it, and whatever else holds its session. */
async function stopEverything(context: CommandContext): Promise<{ runs: number; unread: number; workflows: string }> {
  const { tx, config, origin, agent, turns } = context;
  const here = conversationKey(origin.address);
  const begunHere = (await tx.runs.live()).filter(
    (run) =>
      isConversationsOwn(run) && (conversationKey(run.origin.address) === here || run.sessionKey === origin.sessionKey),
  );
  const live = begunHere.filter((run) => !isInWorkflow(run, begunHere));
  const unread = await tx.inputs.countUntaken(live.filter((run) => run.kind === "turn").map((run) => run.id));
  for (const run of live) {
    // This chat gets one reply for all of them; any other chat is told by its own run.
    const quiet = conversationKey(run.origin.address) === here;
    await cancelRun(tx, run, "someone in the conversation stopped it.", { config, quiet });
  }

  const held = (await tx.held.in(here)).filter((message) => !message.lacksMention);
  for (const { inboxId, message, fetched, origin: from } of held) {
    await tx.held.remove(inboxId);
    await tx.inbox.decide(inboxId, { fate: "stopped by a command while it waited for attachments" });
    await keepForNextTurn(tx, from, wordMessage(message, turns.clock.format(message.sentAt, agent.timeZone), fetched));
  }
  return { runs: live.length, unread: unread + held.length, workflows: await wordWorkflows(context, begunHere) };
}

export const stop: ChatCommand = {
  name: "stop",
  description: "Stop the turn and all background work",
  isForEveryone: true,
  async run(context) {
    const { runs, unread, workflows } = await stopEverything(context);
    if (runs + unread === 0) {
      if (workflows) return workflows.trim();
      // Slack's own commands cannot be given in a thread.
      const chat = chatKey(context.origin.address);
      const isBusyNearby = (await context.tx.runs.live()).some((run) => chatKey(run.origin.address) === chat);
      return isBusyNearby
        ? "Nothing is running here. To stop the work in another thread, mention me there with /stop."
        : "Nothing is running.";
    }
    if (unread === 0) return `Stopped.${workflows}`;
    return `Stopped. I have not answered ${plural(unread, "waiting message")}, which I will read with your next one.${workflows}`;
  },
};

export const newSession: ChatCommand = {
  name: "new",
  description: "Start the conversation afresh",
  argument: "A first message",
  async run(context) {
    const { tx, agent, origin, args } = context;
    const { runs, unread, workflows } = await stopEverything(context);
    await tx.notes.clear(conversationKey(origin.address));
    await tx.sessionsOf(agent.id).startAfresh(origin.sessionKey);
    if (args) await takeAsMessage(context, args, args);
    const stopped = runs > 0 ? " I stopped the work in hand." : "";
    const dropped = unread > 0 ? ` I dropped ${plural(unread, "waiting message")}.` : "";
    return `This is a new conversation.${stopped}${dropped}${workflows}`;
  },
};

export const reset: ChatCommand = { ...newSession, name: "reset", description: "The same as /new" };
