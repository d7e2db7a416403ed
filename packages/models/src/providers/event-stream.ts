// OpenAI's streams. Its SDK can read them too, but walks every byte in JavaScript, twice.
import { isRecord } from "@switchyard/protocol";
import { createParser } from "eventsource-parser";
import { refusal } from "../classify.ts";

/** The JSON of each event up to `[DONE]`. Throws the provider's error if an event holds one. */
export async function* eventsOf<Event>(response: Response): AsyncIterable<Event> {
  const texts: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => texts.push(data) });
  const decoder = new TextDecoder();
  let isDone = false;

  for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    parser.feed(decoder.decode(bytes, { stream: true }));
    for (const text of texts.splice(0)) {
      isDone ||= text.startsWith("[DONE]");
      if (isDone) continue;
      const event: unknown = JSON.parse(text);
      if (isRecord(event) && event.error) throw refusal(event, undefined, response.headers);
      yield event as Event;
    }
  }
}
