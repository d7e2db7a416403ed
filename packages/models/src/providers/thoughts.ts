// Signed reasoning must return where it stood among a reply's text and calls. Only its place is stored beside it,
// so the text and calls that are sent are always the transcript's, even after an edit.
import type { AssistantMessage, ToolCall } from "@switchyard/protocol";

export interface Thought<Block> {
  block: Block;
  charsBefore: number;
  callsBefore: number;
}

export interface Writers<Block> {
  text: (text: string) => Block;
  call: (call: ToolCall) => Block;
}

/** Reasoning that nothing follows is left out, since both APIs refuse it. */
export function interleave<Block>(
  { text, toolCalls }: AssistantMessage,
  thoughts: Thought<Block>[],
  write: Writers<Block>,
): Block[] {
  const blocks: Block[] = [];
  let waiting: Block[] = [];
  let chars = 0;
  let calls = 0;

  function writeUpTo(charsEnd: number, callsEnd: number): void {
    const piece = text.slice(chars, charsEnd);
    const output = [...(piece.trim() ? [write.text(piece)] : []), ...toolCalls.slice(calls, callsEnd).map(write.call)];
    chars = charsEnd;
    calls = callsEnd;
    if (output.length === 0) return;
    blocks.push(...waiting, ...output);
    waiting = [];
  }

  for (const thought of thoughts) {
    writeUpTo(thought.charsBefore, thought.callsBefore);
    waiting.push(thought.block);
  }
  writeUpTo(text.length, toolCalls.length);
  return blocks;
}
