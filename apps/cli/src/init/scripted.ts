// The set-up without questions. It writes everything or nothing.
import { homePaths, loadConfig } from "@switchyard/config";
import { draftSetup, isNewHome, knownVariables, type Setup } from "@switchyard/config/edit";
import { configFailure } from "../configuration.ts";
import { CommandError, EXIT } from "../exit.ts";
import { section } from "../help.ts";
import { note, print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { channelsFrom, type InitOptions, modelFrom, withTokenFlags } from "./options.ts";
import { nextSteps, warningsOf } from "./outcome.ts";
import { describeVerdict, isFailure, nameOf, type Part, probePart, type Verdict } from "./trial.ts";

export async function setUpFromFlags(home: string, options: InitOptions): Promise<void> {
  const isNew = isNewHome(home);
  const variables = withTokenFlags(options, knownVariables(home, process.env));
  // What a configured home keeps in its .env is not a request to change it.
  const given = isNew ? variables : withTokenFlags(options, process.env);
  const setup: Setup = {
    model: modelFrom(options, variables, isNew || isOnDemoModel(home)),
    channels: channelsFrom(options, given, variables),
  };
  const parts: Part[] = [...(setup.model ? [setup.model] : []), ...setup.channels];
  const paths = homePaths(home);
  if (!isNew && parts.length === 0) {
    const remedy = "Give a model or a token to add (see --help), or run this on a terminal to be asked.";
    throw new CommandError(`${paths.config} exists, and stays as it is. ${remedy}`, EXIT.usage);
  }

  const draft = draftSetup(home, process.env, setup);
  const { config, replaced } = draft;
  if (!config) throw configFailure(draft.diagnostics);
  if (replaced.length > 0 && !options.replace) {
    throw new CommandError(
      `This would change ${replaced.join(", ")}, so nothing was written. To do so, add --replace.`,
    );
  }

  const tests: Verdict[] = [];
  for (const part of options.skipTests ? [] : parts) {
    const verdicts = await withProgress(`Testing ${nameOf(part)}`, () => probePart(config, part));
    for (const verdict of options.json ? [] : verdicts) note(`${verdict.level}: ${describeVerdict(verdict)}`);
    tests.push(...verdicts);
  }
  const saved = !tests.some(isFailure);
  if (saved) draft.save();

  const model = config.agents.get(config.defaultAgentId)?.models[0].ref;
  const warnings = warningsOf(home, draft);
  const channels = setup.channels.map(nameOf);
  if (options.json) printJson({ saved, file: paths.config, model, channels, replaced, tests, warnings });
  if (!saved) throw new CommandError("Nothing was written. Mend that and try again, or add --skip-tests.");
  if (options.json) return;
  for (const warning of warnings) note(warning);
  print(`Saved ${paths.config}, with its secrets in ${paths.env}. The model is ${model}.`);
  print(section("Next", nextSteps(home, setup)));
}

/** As after a first start, were it not for the variables of this shell. */
function isOnDemoModel(home: string): boolean {
  const { config } = loadConfig({ home, env: { HOME: process.env.HOME } });
  return config?.agents.get(config.defaultAgentId)?.models[0].provider.api === "demo";
}
