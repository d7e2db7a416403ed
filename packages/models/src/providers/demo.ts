// The built-in model for a first start without a key. It follows a script, but its tool calls are real.
import { setImmediate as nextTurn } from "node:timers/promises";
import { clip, type Message, type ToolMessage, textOf } from "@switchyard/protocol";
import type { Adapter, DraftCall, Prompt } from "../adapter.ts";

type Line = { say: string } | { call: DraftCall };

const NOTICE =
  "(This answer is scripted: I am the offline demo model. For a real one, put ANTHROPIC_API_KEY, OPENAI_API_KEY " +
  "or OPENROUTER_API_KEY in the `.env` file of the Switchyard home.)";

const GREETING = [
  "Hello! Your message came through the whole gateway, and so did this answer. Things to try:",
  "",
  "- `spawn count the trains` starts a background session, whose result comes back here.",
  "- `read AGENTS.md` shows a file of my workspace.",
].join("\n");

const TASK_HEADER = /^⟦Task from .*⟧$/m;
const RESULT_HEADER = /^⟦Background result:.*⟧$/m;
const MAX_QUOTE_CHARS = 600;

/** What follows the last header line, since messages that arrived together are joined. */
function newestWords(text: string): string {
  return (text.split(/^⟦.*⟧$/m).findLast((section) => section.trim()) ?? "").trim();
}

function quote(text: string): string {
  return clip(text.replaceAll(NOTICE, "").trim(), MAX_QUOTE_CHARS).replace(/^/gm, "> ");
}

function useTool(prompt: Prompt, name: string, args: object): Line {
  if (prompt.tools.some((tool) => tool.name === name)) return { call: { id: "", name, json: JSON.stringify(args) } };
  return { say: `I would call \`${name}\` now, but I do not have that tool here.` };
}

function afterTool(result: ToolMessage): string {
  if (result.isError) return `The call to \`${result.name}\` failed:\n\n${quote(textOf(result))}`;
  if (result.name === "sessions_spawn") return "I started a background session, and will tell you its result.";
  return `The tool \`${result.name}\` returned:\n\n${quote(textOf(result))}`;
}

function nextLine(prompt: Prompt, last: Message): Line {
  if (last.role === "tool") return { say: afterTool(last) };

  const text = textOf(last);
  const results = text.split(RESULT_HEADER).slice(1);
  if (results.length > 0) return { say: `The background session reported:\n\n${results.map(quote).join("\n\n")}` };

  const words = newestWords(text);
  if (TASK_HEADER.test(text)) return { say: `I ran in a session of my own, with this task: ${clip(words, 200)}` };

  const path = /^read\s+[`"']?([^\s`"']+)/i.exec(words)?.[1];
  if (path) return useTool(prompt, "read", { path });
  if (!/\b(spawn|background)/i.test(words)) return { say: GREETING };
  return useTool(prompt, "sessions_spawn", { task: words.replace(/^spawn\s+/i, ""), label: "demo" });
}

export function connect(): Adapter {
  return async (prompt, answer, watchdog) => {
    const last = prompt.messages.at(-1);
    const line = last ? nextLine(prompt, last) : { say: GREETING };
    const words = "say" in line ? `${line.say}\n\n${NOTICE}`.split(/(?<= )/) : [];
    for (const word of words) {
      await nextTurn(undefined, { signal: watchdog.signal });
      answer.add(word);
    }
    return { calls: "call" in line ? [line.call] : [], stop: "end", usage: undefined, replay: undefined };
  };
}
