// What an agent keeps of a long conversation, and how it finds what it knew.
import * as z from "zod";
import { count, flag, MAX_SECONDS, name, names, seconds, section } from "./fields.ts";
import { modelChoice } from "./models.ts";

const memorySearch = section({
  enabled: flag.describe("false leaves out the embeddings, so that memory is searched by words alone."),
  model: name.describe("An embedding model at an OpenAI-compatible endpoint, as provider/model."),
  provider: name.describe("The provider, if model does not start with it."),
});
export type MemorySearchSection = z.output<typeof memorySearch>;

const activeMemory = section({
  enabled: flag.describe("Default false."),
  mode: z.enum(["escalate", "always", "off"]).describe("Default escalate: only for a message about the past."),
  model: modelChoice.describe("Default: the agent's own."),
  queryMode: z.enum(["message", "recent", "full"]).describe("The message alone, or recent turns too. Default recent."),
  allowedChatTypes: z.array(z.enum(["direct", "group", "channel"])).describe("Default direct."),
  timeoutMs: count.max(MAX_SECONDS * 1000).describe("How long the reply waits for it. Default 15000."),
  maxSummaryChars: count.describe("The longest note. Default 220."),
});
export type ActiveMemorySection = z.output<typeof activeMemory>;

export const memoryKeys = {
  contextTokens: count.describe("The most of the model's window that a conversation may fill. Default: all of it."),
  contextPruning: section({
    mode: z.enum(["on", "off", "cache-ttl", "adaptive", "aggressive"]).describe("Anything but off prunes. Default on."),
  }).describe("Leaves old tool output out of requests when the window fills."),
  compaction: section({
    model: modelChoice.describe("Writes the summary. Default: the conversation's own."),
    timeoutSeconds: seconds.describe("For the summarising call. Default 120."),
    keepRecentTokens: count.describe("The newest history, which stays word for word. Default: a share of the window."),
    memoryFlush: section({ enabled: flag.describe("Whether notes are saved to memory first. Default true.") }),
  }).describe("Summarises old history when the window fills."),
  memorySearch: memorySearch.describe("Searching memory by meaning."),
  activeMemory: activeMemory.describe("A search of memory before the reply, which hands it a short note."),
};

export const pluginsSchema = section({
  entries: section({
    "active-memory": section({
      enabled: flag.describe("Default true."),
      config: activeMemory.extend({ agents: names.optional().describe("The agents that have it.") }),
    }),
  }),
});
