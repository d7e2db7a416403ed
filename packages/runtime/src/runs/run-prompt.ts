// What a run's model is told and offered, apart from the conversation.
import { buildSystemPrompt, type LoopHost, promptFileNames } from "@switchyard/agent";
import type { Run } from "@switchyard/store";
import { memoryFolder, PromptFiles } from "@switchyard/tools";
import type { Feature } from "../features/feature.ts";
import type { Services } from "../services.ts";
import type { RunTool, Who } from "../tools/context.ts";
import { refusalOf } from "../tools/permission.ts";
import { RUN_TRAITS } from "./kinds.ts";

export class RunPrompts {
  readonly #services: Services;
  readonly #features: readonly Feature[];
  readonly #files = new PromptFiles();

  constructor(services: Services, features: readonly Feature[]) {
    this.#services = services;
    this.#features = features;
  }

  build(who: Who & { run: Run }, agentTools: readonly RunTool[]): Pick<LoopHost, "system" | "tools"> {
    const { run, agent } = who;
    const { audience } = run.origin;
    const tools = agentTools.filter((tool) => refusalOf(tool, who) === undefined).map((tool) => tool.spec());
    const names = tools.map((tool) => tool.name);
    const { role } = RUN_TRAITS[run.kind];
    const place = { isChild: role === "child", memoryFolder: memoryFolder(audience) };
    const paths = promptFileNames(place);
    const files = this.#files.read(agent.workspace, audience, paths);
    for (const path of paths) {
      const text = files.find((file) => file.path === path)?.text ?? "";
      for (const feature of this.#features) feature.onPromptFile?.(run, agent, path, text);
    }
    const system = buildSystemPrompt({
      ...place,
      isOnCard: role === "card",
      isSeated: role === "seat",
      agentName: agent.name,
      sections: this.#features.flatMap((feature) => feature.promptSection?.(who, names) ?? []),
      files,
      tools: names,
      maxFileChars: agent.bootstrapMaxChars,
      notes: placeNotes(who),
    });
    return { system: this.#services.redact(system), tools };
  }
}

function placeNotes({ run: { kind, origin }, agent }: Who): string[] {
  const { role } = RUN_TRAITS[kind];
  if (role === "card" || role === "seat") return origin.instructions ? [origin.instructions] : [];
  if (origin.audience.kind !== "group") return [];
  const skipping = agent.maySkipInGroups ? " If a message needs no answer from you, reply with NO_REPLY alone." : "";
  const group = `This is a group chat, where everyone reads your answer.${skipping}`;
  return origin.instructions ? [group, origin.instructions] : [group];
}
