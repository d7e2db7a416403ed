// What a newcomer should do after `start`.
import { type Config, homePaths } from "@switchyard/config";
import { section } from "./help.ts";
import { commandLine, isInstalled } from "./invocation.ts";

const DEMO_MODEL = "demo/scripted";

/** Undefined once a real model and a channel are set up. */
export function nextSteps(config: Config, isFirstStart: boolean): string | undefined {
  const model = config.agents.get(config.defaultAgentId)?.models[0].ref;
  const isDemo = model === DEMO_MODEL;
  const channels = [...new Set(config.accounts.map(({ connection }) => connection.channel))];
  if (!isFirstStart && !isDemo && channels.length > 0) return undefined;

  const { config: file, env: secrets } = homePaths(config.home);
  const parts = [
    `\nSwitchyard is running on the model ${model}.`,
    ...(isFirstStart ? [`It wrote a commented configuration to ${file}; changes apply when you save it.`] : []),
    section(`Talk to your agent, from another terminal${isInstalled() ? "" : " in this folder"}`, [
      commandLine("ask", "Hello"),
      ...(isDemo ? [commandLine("ask", "--wait", "spawn count the trains")] : []),
      commandLine("chat"),
    ]),
  ];
  if (isDemo || channels.length === 0) {
    parts.push(
      section("To be guided through a real model and a chat app, and have their keys tested", [commandLine("init")]),
    );
  }
  if (isDemo) {
    parts.push(
      section("The demo model only follows a script. For a real one", [
        `Put ANTHROPIC_API_KEY=…, OPENAI_API_KEY=… or OPENROUTER_API_KEY=… in ${secrets}`,
      ]),
    );
  }
  if (channels.length === 0) {
    parts.push(
      section(`To reach it from a chat app, put a bot's tokens in ${secrets}`, [
        "Telegram: TELEGRAM_BOT_TOKEN=…, from @BotFather",
        "Slack: SLACK_BOT_TOKEN=… and SLACK_APP_TOKEN=…, from an app with Socket Mode",
        "Discord: DISCORD_BOT_TOKEN=…, from the Developer Portal",
      ]),
    );
  }
  parts.push(
    section(
      `${channels.length === 0 ? "Then write" : "Write"} to your bot. It replies with a code, which lets you in`,
      [commandLine("pairing", "approve", channels[0] ?? "telegram", "CODE")],
    ),
  );
  return `${parts.join("\n")}\n`;
}
