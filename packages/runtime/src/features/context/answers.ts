// What a run of the kind `context` does and says.
import { fitFile, promptFileNames, type SummarisingEngine } from "@switchyard/agent";
import { describeModel } from "@switchyard/models";
import { plural } from "@switchyard/protocol";
import type { RunEnding } from "@switchyard/store";
import { memoryFolder, PromptFiles } from "@switchyard/tools";
import type { Journal } from "../../runs/journal.ts";
import { chainFor } from "../../runs/model-chain.ts";
import type { RunSetting } from "../../runs/setting.ts";

export async function answerCommand(
  engine: SummarisingEngine,
  journal: Journal,
  setting: RunSetting,
): Promise<RunEnding> {
  const { compact } = journal.run.terms;
  if (!compact) return answer(report(engine, journal, setting));
  const result = await engine.compact(compact.focus);
  if (result.kind === "too-little") return answer("There is too little here for a summary to save room.");
  if (result.kind === "compacted") {
    const { tokensBefore, tokensAfter } = result.summary;
    return answer(`Compacted from about ${tokensBefore} to ${tokensAfter} tokens. The stored transcript is whole.`);
  }
  const reason = result.kind === "failed" ? result.reason : "it needs more model calls than budget.run.steps allows.";
  const error = setting.services.redact(`the summary failed: ${reason} The conversation is as it was.`);
  return { status: "failed", result: null, error };
}

function answer(result: string): RunEnding {
  return { status: "succeeded", result, error: null };
}

function report(engine: SummarisingEngine, journal: Journal, setting: RunSetting): string {
  const { agent, choices } = setting;
  const { summary: last, failure } = journal.context;
  const { room, system, tools, summary, history } = engine.usage();
  const [model] = chainFor(agent, choices);
  const { contextWindow } = describeModel(model);
  const time = (at: number): string => setting.services.clock.format(at, agent.timeZone);
  return [
    `Window: ${contextWindow ? `${contextWindow} tokens` : "unknown"} (${model.ref})`,
    `In use: about ${system + tools + summary + history} tokens, of ${room} before a summary is made`,
    `- System prompt: ${system}`,
    `- Tools: ${tools}`,
    `- Summary: ${summary}`,
    `- History: ${history}, in ${plural(journal.history.length, "message")}`,
    "",
    `Last compaction: ${last ? `${time(last.at)}, from ${last.tokensBefore} to ${last.tokensAfter} tokens` : "none"}`,
    ...(failure ? [`The last attempt failed: ${failure.reason} The next waits until ${time(failure.retryAt)}.`] : []),
    ...cutFiles(journal, setting),
  ].join("\n");
}

function cutFiles({ run: { origin } }: Journal, { agent }: RunSetting): string[] {
  const names = promptFileNames({ isChild: false, memoryFolder: memoryFolder(origin.audience) });
  return new PromptFiles().read(agent.workspace, origin.audience, names).flatMap(({ path, text }) => {
    const { leftOut } = fitFile(text, agent.bootstrapMaxChars);
    return leftOut ? `\`${path}\` is cut by bootstrapMaxChars: ${leftOut}.` : [];
  });
}
