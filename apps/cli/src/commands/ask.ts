import { MAX_CHAT_CHARS, type MethodInput, type RunStatus, type SequencedEvent } from "@switchyard/protocol";
import type { Command } from "commander";
import { ApprovalPrompts } from "../approval/prompts.ts";
import { type Client, withGateway } from "../client.ts";
import {
  backgroundNote,
  type ConversationOptions,
  endingNote,
  fileNote,
  withConversationOptions,
} from "../conversation.ts";
import { CommandError, EXIT } from "../exit.ts";
import { repeated } from "../flags.ts";
import { examples } from "../help.ts";
import { argumentOrInput, readImage } from "../input.ts";
import { note, print, printJson } from "../output.ts";
import { firstSignal } from "../signals.ts";

interface Options extends ConversationOptions {
  image?: string[];
  wait?: boolean;
  json?: boolean;
}

interface Outcome {
  /** Of the run that took the message, whatever became of its background work. */
  status: RunStatus;
  error: string | null;
  treeSettled: boolean;
  /** Whether a notice has said why the run did not succeed. */
  isExplained: boolean;
  answers: string[];
  notices: string[];
  /** Paths in the agent's workspace. */
  files: string[];
}

export function define(command: Command): void {
  withConversationOptions(command)
    .argument("<text...>", "the message, or - to read it from standard input")
    .option("--image <file>", "send an image too; may be repeated", repeated)
    .option("--wait", "also wait for the work that the agent starts in the background")
    .option("--json", "print the outcome as JSON")
    .addHelpText(
      "after",
      examples(
        'switchyard ask "What is in my workspace?"',
        'switchyard ask --agent ops --image graph.png "What went wrong here?"',
        "git diff | switchyard ask --session review -",
      ),
    )
    .action(async (words: string[], options: Options) => {
      const message = await composeMessage(words.join(" "), options);
      await withGateway((client) => ask(client, message, options));
    });
}

async function composeMessage(argument: string, options: Options): Promise<MethodInput<"chat.send">> {
  const text = await argumentOrInput(argument, MAX_CHAT_CHARS);
  if (text.trim() === "") throw new CommandError("The message is empty. Give some text to send.", EXIT.usage);
  const images = await Promise.all((options.image ?? []).map(readImage));
  return { agentId: options.agent, session: options.session, text, images };
}

async function ask(client: Client, message: MethodInput<"chat.send">, options: Options): Promise<void> {
  // Both begin before the request: its events, or a Ctrl-C, can come before its response.
  const events = client.events();
  const interrupted = firstSignal(["SIGINT"], EXIT.failed);
  const sent = await client.call("chat.send", message);

  const prompts = new ApprovalPrompts(client);
  const following = follow(events, sent.runId, prompts, options).finally(() => prompts.close());
  const cancelling = interrupted.then(async () => {
    process.exitCode = EXIT.failed;
    await client.call("runs.cancel", { id: sent.runId });
    return following;
  });
  const { answers, isExplained, ...outcome } = await Promise.race([following, cancelling]);

  if (options.json) printJson({ ...sent, text: answers.join("\n\n"), ...outcome });
  if (outcome.status !== "succeeded") {
    if (!isExplained) note(endingNote(outcome));
    process.exitCode = EXIT.failed;
  }
  if (!outcome.treeSettled) note(backgroundNote(options));
}

/** Shows the messages of the run's tree until the run ends or, with `wait`, until the whole tree has. */
async function follow(
  events: AsyncIterable<SequencedEvent>,
  runId: string,
  prompts: ApprovalPrompts,
  options: Options,
): Promise<Outcome> {
  const outcome: Outcome = {
    status: "queued",
    error: null,
    treeSettled: false,
    isExplained: false,
    answers: [],
    notices: [],
    files: [],
  };
  let rootId = runId;
  for await (const { event, payload } of events) {
    if (!("rootId" in payload)) continue;
    // A message that answers a question goes to the run that asked, wherever that is in its tree.
    if (payload.runId === runId) rootId = payload.rootId;
    if (payload.rootId !== rootId) continue;
    if (event === "approval.changed") {
      if (payload.status === "pending") outcome.isExplained = false;
      if (payload.status === "expired") note(`Nobody decided request ${payload.approvalId} in time.`);
      prompts.onChange(payload.approvalId, payload.status);
    } else if (event === "chat.message" && payload.kind === "notice") {
      outcome.isExplained = true;
      outcome.notices.push(payload.text);
      note(payload.text);
    } else if (event === "chat.message" && payload.kind === "file") {
      outcome.files.push(payload.text);
      note(fileNote(payload.text));
    } else if (event === "chat.message") {
      outcome.answers.push(payload.text);
      if (!options.json) print(payload.text);
    } else if (event === "run.ended") {
      const isOurs = payload.runId === runId;
      if (isOurs) Object.assign(outcome, { status: payload.status, error: payload.error });
      outcome.treeSettled = payload.treeSettled;
      if (payload.treeSettled || (isOurs && !options.wait)) break;
      if (isOurs) note("Waiting for the work in the background. Ctrl-C cancels it.");
    }
  }
  return outcome;
}
