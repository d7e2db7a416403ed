// Memory: searching it, adding to it, and keeping writes to it from undoing each other.
import { fitFile } from "@switchyard/agent";
import { memoryGetTool } from "@switchyard/tools";
import type { Services } from "../../services.ts";
import type { Feature } from "../feature.ts";
import type { MemorySearch } from "./memory-search.ts";
import { Seen } from "./seen.ts";
import type { SessionSearch } from "./session-search.ts";
import { memorySaveTool, memorySearchTool, sessionSearchTool } from "./tools.ts";
import { Warnings } from "./warnings.ts";

export interface MemoryFeature extends Feature {
  /** The feature with the file tools, made to keep track of what a run has seen of its memory files. */
  watching(files: Feature): Feature;
}

export function memoryFeature(services: Services): MemoryFeature {
  const seen = new Seen();
  const warnings = new Warnings(services.log);
  let memories: Promise<MemorySearch> | undefined;
  let sessions: Promise<SessionSearch> | undefined;
  const tools = [
    memorySearchTool(() => {
      memories ??= import("./memory-search.ts").then((module) => new module.MemorySearch(services, warnings));
      return memories;
    }),
    seen.watching(memoryGetTool),
    memorySaveTool(services.clock),
    sessionSearchTool(() => {
      sessions ??= import("./session-search.ts").then((module) => new module.SessionSearch(services));
      return sessions;
    }),
  ];

  return {
    tools: () => tools,
    watching: (files) => ({
      ...files,
      tools: async (agent) => ((await files.tools?.(agent)) ?? []).map((tool) => seen.watching(tool)),
    }),
    onPromptFile(run, agent, path, text) {
      const { shown, leftOut } = fitFile(text, agent.bootstrapMaxChars);
      if (shown && /(USER|MEMORY)\.md$/.test(path)) seen.notePrompt(run, agent.workspace, path, shown);
      if (!leftOut) return warnings.clear(agent.id, path);
      warnings.raise(
        agent.id,
        path,
        `${path} is over the ${agent.bootstrapMaxChars} characters that go into the prompt, so ${leftOut}. ` +
          "Shorten it, move parts of it into memory/, or raise bootstrapMaxChars.",
      );
    },
    notices: () => warnings.notices(),
    applyConfig: () => warnings.prune(services.config().agents),
    stop: async () => (await sessions)?.stop(),
  };
}
