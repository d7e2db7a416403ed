// How a person's message is put to the model: who said it, when, and what came with it.
import { clip, type Inbound, type UserMessage } from "@switchyard/protocol";
import type { Fetched } from "@switchyard/store";
import { framed, joined, labelOf } from "../runs/framing.ts";

const MAX_QUOTE_CHARS = 2000;
const MAX_OVERHEARD_CHARS = 1000;

export function wordMessage(message: Inbound, time: string, files: readonly Fetched[] = []): UserMessage {
  const { quote, unsupported } = message;
  const quoted =
    quote &&
    framed(
      `The next message replies to this one, from "${labelOf(quote.senderName)}"`,
      clip(quote.text, MAX_QUOTE_CHARS),
    );
  const unseen = unsupported && framed(`The next message also holds something that you cannot see: ${unsupported}`, "");
  return joined([
    ...(quoted ? [quoted] : []),
    ...files.map(wordFile),
    ...(unseen ? [unseen] : []),
    framed(header(message, time), message.text),
  ]);
}

export function wordOverheard(message: Inbound, time: string): UserMessage {
  const unfetched = message.attachments.map((attachment) => `(${attachment.kind}: ${labelOf(attachment.name)})`);
  const text = [clip(message.text, MAX_OVERHEARD_CHARS), ...unfetched].join(" ").trim();
  return framed(`${header(message, time)}, not addressed to you`, text);
}

function header({ sender, route, isEdit, forwardedFrom }: Inbound, time: string): string {
  // In a group anyone can take another's name, but not their id.
  const id = route.peer.kind === "direct" ? "" : ` (id ${labelOf(sender.id)})`;
  const facts = [
    time,
    `from ${sender.isBot ? "the bot " : ""}"${labelOf(sender.name)}"${id}`,
    isEdit && "an edit of an earlier message",
    forwardedFrom !== undefined && `forwarding the words of "${labelOf(forwardedFrom)}"`,
  ];
  return facts.filter(Boolean).join(", ");
}

export function wordFile({ name, path, image, transcript, problem }: Fetched): UserMessage {
  const facts = [
    `Attached to the next message: "${labelOf(name)}"`,
    path && `saved as ${path}`,
    problem && `but ${problem}`,
    transcript !== undefined && "in which is said",
  ];
  return framed(facts.filter(Boolean).join(", "), transcript ?? "", image ? [image] : []);
}
