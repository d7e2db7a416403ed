// The `openai-completions` API.
import type { ProviderSpec } from "@switchyard/protocol";
import type { Adapter } from "../adapter.ts";
import { type Chunk, CompletionsReader } from "./completions-reader.ts";
import { completionsRequest } from "./completions-request.ts";
import { eventsOf } from "./event-stream.ts";
import { OpenAiClient } from "./openai-client.ts";
import { readReply } from "./transport.ts";

export function connect(provider: ProviderSpec): Adapter {
  const client = new OpenAiClient(provider);
  return async (prompt, answer, watchdog) => {
    const request = completionsRequest(prompt);
    const response = await client.chat.completions.create(request, { signal: watchdog.signal }).asResponse();
    return readReply(eventsOf<Chunk>(watchdog.watch(response)), new CompletionsReader(answer), watchdog);
  };
}
