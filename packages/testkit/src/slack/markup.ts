// How Slack reads a message's text.
import type { Shown } from "../platform.ts";
import type { Block, Stored } from "./workspace.ts";

type Reading = Pick<Shown, "text" | "bold" | "code">;

export function encode(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function decode(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** Where there are blocks, `text` only serves notifications. */
export function read({ message, isMrkdwn }: Pick<Stored, "message" | "isMrkdwn">): Reading {
  const section = message.blocks?.find((block) => block.type === "section")?.text;
  const text = section?.text ?? message.text;
  const hasMarkup = section ? section.type === "mrkdwn" : isMrkdwn;
  return hasMarkup ? readMrkdwn(text) : { text: decode(text), bold: [], code: [] };
}

function readMrkdwn(source: string): Reading {
  const bold: string[] = [];
  const code: string[] = [];
  const markup = /```\n?([^]*?)\n?```|`([^`\n]+)`|<([^<>|]*)(?:\|([^<>]*))?>|(?<!\w)([*_~])(\S(?:.*?\S)??)\5(?!\w)/g;
  const strip = (text: string): string =>
    text.replace(markup, (_whole, ...groups: (string | undefined)[]) => {
      const [block, span, target, label, mark, marked] = groups;
      if (block !== undefined) code.push(decode(block));
      if (marked === undefined) return block ?? span ?? label ?? target ?? "";
      const inner = strip(marked);
      if (mark === "*") bold.push(decode(inner));
      return inner;
    });
  return { text: decode(strip(source)), bold, code };
}

/** A bare `@here` pings too wherever Slack is left to find names by itself. */
export function pingsIn(text: string, findsNames: boolean, blocks: Block[] = []): string[] {
  const spelled = text.match(/<!(?:channel|here|everyone|subteam)\b[^>]*>/g) ?? [];
  const bare = findsNames ? (text.match(/(?<!\w)@(?:channel|here|everyone)\b/g) ?? []) : [];
  const inBlocks = blocks.flatMap((block) =>
    block.text?.type === "mrkdwn" ? pingsIn(block.text.text, !block.text.verbatim) : [],
  );
  return [...spelled, ...bare, ...inBlocks];
}
