// What a message looks like on the wire, and how much fits in one.
import type { Button as SlackButton, KnownBlock, MrkdwnElement, PlainTextElement } from "@slack/web-api";
import { clip } from "@switchyard/protocol";
import type { Button, Content, TextFormat } from "../channel.ts";
import { splitText } from "../split.ts";
import { splitMarkdown } from "../split-markdown.ts";
import { escapeText, toMrkdwn } from "./mrkdwn.ts";

export const REPEAT_MARK = "↻";

/** Slack documents characters, but counts bytes when a message is edited. */
const MAX_TEXT_BYTES = 4000;
/** Any part may be given buttons, and must then fit a section block. */
const MAX_SECTION_LENGTH = 3000;
const MAX_LABEL_LENGTH = 75;

export interface Payload {
  text: string;
  mrkdwn: boolean;
  blocks: KnownBlock[];
}

export function split(text: string, format: TextFormat): string[] {
  const plainSize = (part: string): number => sizeOf(escapeText(part));
  if (format === "plain") return splitText(text.toWellFormed(), MAX_TEXT_BYTES, plainSize);
  // A part must also fit as plain text, in case its markup is refused.
  const size = (part: string): number => Math.max(plainSize(part), sizeOf(toMrkdwn(part)));
  return splitMarkdown(text.toWellFormed(), MAX_TEXT_BYTES, size);
}

/** Both limits on the scale of the first. */
function sizeOf(rendered: string): number {
  const marked = markAsRepeat(rendered);
  return Math.max(Buffer.byteLength(marked), (marked.length * MAX_TEXT_BYTES) / MAX_SECTION_LENGTH);
}

function markAsRepeat(rendered: string): string {
  // A quote or a code block must begin its line.
  return REPEAT_MARK + (/^(>|```)/.test(rendered) ? "\n" : " ") + rendered;
}

/** The forms to try in turn: as asked, then without markup, then without blocks. */
export function payloadsFor(content: Content, options: { isEdit?: boolean; isRepeat?: boolean }): Payload[] {
  const mark = (rendered: string): string => (options.isRepeat ? markAsRepeat(rendered) : rendered);
  const source = content.text.toWellFormed();
  const actions = content.buttons.length > 0 ? [actionsBlock(content.buttons)] : [];
  const payloads: Payload[] = [];

  if (content.format === "markdown") {
    const text = mark(toMrkdwn(source));
    // Unless it is verbatim, Slack turns a bare @channel in a block into a ping.
    const section = sectionBlock({ type: "mrkdwn", text, verbatim: true });
    payloads.push({ text, mrkdwn: true, blocks: actions.length > 0 ? [section, ...actions] : [] });
  }
  const text = mark(escapeText(source));
  // An edit cannot turn markup off, except through a block.
  if (actions.length > 0 || options.isEdit) {
    payloads.push({
      text,
      mrkdwn: false,
      blocks: [sectionBlock({ type: "plain_text", text, emoji: false }), ...actions],
    });
  }
  return [...payloads, { text, mrkdwn: false, blocks: [] }];
}

function sectionBlock(text: MrkdwnElement | PlainTextElement): KnownBlock {
  return { type: "section", text, expand: true };
}

function actionsBlock(buttons: Button[]): KnownBlock {
  const elements = buttons.map(({ id, label }): SlackButton => {
    const text = clip(escapeText(label.toWellFormed()), MAX_LABEL_LENGTH - 1);
    return { type: "button", action_id: id, value: id, text: { type: "plain_text", text } };
  });
  return { type: "actions", elements };
}
