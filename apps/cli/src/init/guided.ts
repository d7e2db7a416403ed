// The set-up on a terminal. Nothing is written until the last question is answered.
import { confirm, intro, log, outro, select } from "@clack/prompts";
import { homePaths } from "@switchyard/config";
import { type ChannelSetup, draftSetup, isNewHome, knownVariables, type ModelSetup } from "@switchyard/config/edit";
import { configFailure } from "../configuration.ts";
import { CommandError } from "../exit.ts";
import { plain } from "../output.ts";
import { withProgress } from "../progress.ts";
import { addressOf, type InitOptions } from "./options.ts";
import { nextSteps, warningsOf } from "./outcome.ts";
import { answerTo, askChannels, askModel, askTokens, SCREEN } from "./questions.ts";
import { checkPart, describeVerdict, isFailure, nameOf, type Part, probePart, type Verdict } from "./trial.ts";

export async function setUpByAsking(home: string, options: InitOptions): Promise<void> {
  const { env } = process;
  const isNew = isNewHome(home);
  const { config: before, diagnostics } = draftSetup(home, env, { channels: [] });
  if (!before) throw configFailure(diagnostics);
  const variables = knownVariables(home, env);
  const paths = homePaths(home);
  intro(isNew ? `Setting up Switchyard in ${home}` : `Adding to ${paths.config}`, SCREEN);

  const current = isNew ? undefined : before.agents.get(before.defaultAgentId)?.models[0].ref;
  const model = await settle<ModelSetup>(home, options, (earlier) => askModel(variables, current, earlier));
  const connected = isNew ? [] : before.accounts.map(({ connection }) => connection.channel);
  const channels: ChannelSetup[] = [];
  for (const channel of await askChannels(variables, connected)) {
    const chosen = await settle<ChannelSetup>(home, options, async (earlier) => ({
      channel,
      tokens: await askTokens(channel, earlier?.tokens ?? variables),
      address: addressOf(channel, options),
    }));
    if (chosen) channels.push(chosen);
  }
  if (!isNew && !model && channels.length === 0) return outro("Nothing was changed.", SCREEN);

  const draft = draftSetup(home, env, { model, channels });
  if (!draft.config) throw configFailure(draft.diagnostics);
  if (draft.replaced.length > 0 && !options.replace) {
    const question = confirm({ ...SCREEN, message: `Replace ${draft.replaced.join(", ")}?`, initialValue: false });
    if (!(await answerTo(question))) throw new CommandError("Nothing was written.");
  }
  draft.save();
  for (const warning of warningsOf(home, draft)) log.warn(warning, SCREEN);
  log.success(`Saved ${paths.config}\nSecrets are in ${paths.env}`, SCREEN);
  log.message(nextSteps(home, { model, channels }), SCREEN);
  outro("Done.", SCREEN);
}

/** Asks until the answers pass their test, or the person keeps or drops them. */
async function settle<Chosen extends Part>(
  home: string,
  { skipTests }: InitOptions,
  ask: (earlier?: Chosen) => Promise<Chosen | undefined>,
): Promise<Chosen | undefined> {
  for (let part = await ask(); part; part = await ask(part)) {
    const chosen = part;
    const { config, verdicts: faults } = checkPart(home, chosen);
    const verdicts =
      config && !skipTests ? await withProgress(`Testing ${nameOf(chosen)}`, () => probePart(config, chosen)) : faults;
    for (const verdict of verdicts) show(verdict);
    if (!verdicts.some(isFailure)) return chosen;

    const keeping = config ? [{ value: "keep", label: "Keep it all the same" }] : [];
    const options = [{ value: "retry", label: "Try again" }, ...keeping, { value: "drop", label: "Leave it out" }];
    const next = await answerTo(select({ ...SCREEN, message: "What now?", options }));
    if (next !== "retry") return next === "keep" ? chosen : undefined;
  }
  return undefined;
}

function show(verdict: Verdict): void {
  const line = plain(describeVerdict(verdict));
  if (verdict.level === "ok") log.success(line, SCREEN);
  else if (isFailure(verdict)) log.error(line, SCREEN);
  else log.warn(line, SCREEN);
}
