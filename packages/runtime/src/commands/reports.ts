// The commands that only tell.
import { DAY_MS, plural } from "@switchyard/protocol";
import { conversationKey } from "@switchyard/store";
import { dailyAccounts, standingsOf } from "../budgets/today.ts";
import { amountOf } from "../budgets/wording.ts";
import { chainFor } from "../runs/model-chain.ts";
import { gatewayPausedBy } from "../runs/pausing.ts";
import { queueModeOf } from "../runs/turns.ts";
import { ownBackgroundRuns } from "../tools/background.ts";
import type { ChatCommand } from "./command.ts";

export const status: ChatCommand = {
  name: "status",
  description: "Show the agent, its model and the work in hand",
  isForEveryone: true,
  onlyTells: true,
  async run({ tx, agent, origin, config, turns, now }) {
    const choices = (await tx.sessionsOf(agent.id).find(origin.sessionKey))?.choices ?? {};
    const [current] = await tx.runs.live(origin.sessionKey);
    const waiting = await turns.countWaiting(tx, origin.sessionKey);
    const held = await tx.held.in(conversationKey(origin.address));
    const children = (await ownBackgroundRuns(tx, origin.sessionKey, origin.audience)).filter((run) => !run.endedAt);
    const seconds = current && Math.round((now - current.createdAt) / 1000);
    const isPaused = (await gatewayPausedBy(tx)) !== undefined;
    return [
      ...(isPaused ? ["Paused: no model is called until an owner writes /resume."] : []),
      `Agent: ${agent.name}`,
      `Model: ${chainFor(agent, choices)[0].ref}${choices.think ? `, thinking ${choices.think}` : ""}`,
      `Turn: ${current ? `${current.status} for ${seconds} s, at step ${current.steps}` : "none"}`,
      `Waiting: ${plural(waiting, "message")} (queue mode ${queueModeOf(config, origin, choices)})`,
      ...(held.length > 0 ? [`Fetching attachments for: ${plural(held.length, "message")}`] : []),
      `Background: ${plural(children.length, "task")}`,
    ].join("\n");
  },
};

export const whoami: ChatCommand = {
  name: "whoami",
  description: "Show your id and this chat's",
  isForEveryone: true,
  onlyTells: true,
  async run({ origin: { address, sender, sessionKey }, agent, isOwner }) {
    return [
      `You: ${sender.name}, ${address.channel}:${sender.id}${isOwner ? ", an owner" : ""}`,
      `Chat: ${address.chatId}${address.threadId ? `, thread ${address.threadId}` : ""}, on the account ${address.accountId}`,
      `Agent: ${agent.id}`,
      `Session: ${sessionKey}`,
    ].join("\n");
  },
};

export const usage: ChatCommand = {
  name: "usage",
  description: "Show this conversation's tokens and cost",
  isForEveryone: true,
  onlyTells: true,
  async run({ tx, origin, now, agent, config, turns, isOwner }) {
    const since = async (time: number): Promise<string> => {
      const { calls, tokens, usd } = await tx.modelCalls.totalSince(time, origin.sessionKey);
      return `${plural(calls, "model call")}, ${plural(tokens, "token")}, $${usd.toFixed(4)}`;
    };
    // The day's figures tell of other people's use.
    const accounts = isOwner ? await dailyAccounts(tx, config, turns.clock, now) : [];
    const budgets = accounts
      .filter(({ agentId }) => agentId === agent.id || agentId === null)
      .flatMap(standingsOf)
      .map(({ agentId, measure, limit, spent }) => {
        const left = amountOf(Math.max(0, limit - spent), measure);
        return `Left today for ${agentId ? "this agent" : "all agents"}: ${left}`;
      });
    return [
      `Last 24 hours: ${await since(now - DAY_MS)}`,
      `In all: ${await since(0)}`,
      "Background work is included. A model without a price adds no cost.",
      ...budgets,
    ].join("\n");
  },
};
