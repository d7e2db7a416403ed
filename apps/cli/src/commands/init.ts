import { ConfigError, resolveHome } from "@switchyard/config";
import { errorCode, errorMessage, MODEL_APIS, RequestError } from "@switchyard/protocol";
import { type Command, Option } from "commander";
import { configFailure } from "../configuration.ts";
import { CommandError } from "../exit.ts";
import { refuseHalfRestored } from "../half-restored.ts";
import { examples, section } from "../help.ts";
import type { InitOptions } from "../init/options.ts";

/** The flags that answer no question, and so leave the guided set-up on. */
const GUIDED_FLAGS = ["telegramApiRoot", "slackApiUrl", "discordApiUrl", "skipTests", "replace"];

export function define(command: Command): void {
  const apis = MODEL_APIS.filter((api) => api !== "demo");
  command
    .optionsGroup("The model:")
    .option("--provider <id>", "anthropic, openai, openrouter, or a name for your own server")
    .option("--model <id>", "the model's id there; the first three have a default")
    .option("--base-url <url>", "the address of your own server")
    .addOption(new Option("--api <protocol>", "what that server speaks; by default the first").choices(apis))
    .option("--api-key <key>", "or set <PROVIDER>_API_KEY")
    .optionsGroup("Chat apps:")
    .option("--telegram-token <token>", "or set TELEGRAM_BOT_TOKEN")
    .option("--slack-bot-token <token>", "or set SLACK_BOT_TOKEN")
    .option("--slack-app-token <token>", "or set SLACK_APP_TOKEN")
    .option("--discord-token <token>", "or set DISCORD_BOT_TOKEN")
    .option("--telegram-api-root <url>", "another server than Telegram's")
    .option("--slack-api-url <url>", "another server than Slack's")
    .option("--discord-api-url <url>", "another server than Discord's")
    .optionsGroup("Options:")
    .option("-y, --yes", "ask nothing, and use the variables that are set")
    .option("--skip-tests", "do not try the key and the tokens")
    .option("--replace", "change settings and secrets that the home already has")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      section("Notes", [
        "It asks only on a terminal, and only if no flag gives a model or a token.",
        "Prefer variables for secrets: other users of a machine can read flags.",
      ]),
    )
    .addHelpText(
      "after",
      examples(
        "switchyard init",
        'ANTHROPIC_API_KEY="$KEY" TELEGRAM_BOT_TOKEN="$TOKEN" switchyard init --yes',
        "switchyard init --base-url http://127.0.0.1:11434/v1 --model qwen3 --json",
      ),
    )
    .action(init);
}

async function init(options: InitOptions): Promise<void> {
  const home = resolveHome(process.env);
  refuseHalfRestored(home);
  const isTerminal = process.stdin.isTTY && process.stderr.isTTY;
  const isGuided = isTerminal && Object.keys(options).every((flag) => GUIDED_FLAGS.includes(flag));
  try {
    if (isGuided) await (await import("../init/guided.ts")).setUpByAsking(home, options);
    else await (await import("../init/scripted.ts")).setUpFromFlags(home, options);
  } catch (error) {
    if (error instanceof ConfigError) throw configFailure(error.diagnostics);
    if (error instanceof RequestError) throw new CommandError(error.message);
    if (errorCode(error) === undefined) throw error;
    const remedy = "Set SWITCHYARD_HOME to a folder that you can write to.";
    throw new CommandError(`The home ${home} cannot be used: ${errorMessage(error)}. ${remedy}`);
  }
}
