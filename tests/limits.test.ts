// Keeps docs/limits.md true to the constants. They are read from the source, so that none is exported for this alone.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROWS: [input: string, module: string, constant: string][] = [
  ["A quoted message", "runtime/inbox/wording", "MAX_QUOTE_CHARS"],
  ["A group's message that is only overheard", "runtime/inbox/wording", "MAX_OVERHEARD_CHARS"],
  ["A sender's or file's name in the prompt", "runtime/runs/framing", "MAX_LABEL_CHARS"],
  ["Pairing requests waiting on one account", "runtime/inbox/pairing", "MAX_PENDING_PER_ACCOUNT"],
  ["A file sent to Telegram", "channels/telegram/send", "MAX_FILE_BYTES"],
  ["The configuration, a `.env` file or a specialist", "config/files", "MAX_FILE_MB"],
  ["YAML aliases", "config/read/yaml", "MAX_ALIASES"],
  ["YAML aliases", "config/read/conform", "MAX_VALUES"],
  ["A key in `config get` or `config set`", "config/edit/key", "MAX_PARTS"],
  ["A skill", "tools/skills/skill", "MAX_KILOBYTES"],
  ["Skills in one folder", "tools/skills/folder", "MAX_ENTRIES"],
  ["A specialist's instructions", "config/specialists/definition", "MAX_INSTRUCTION_CHARS"],
  ["A folder of specialists", "config/specialists/folder", "MAX_ENTRIES"],
  ["A folder of specialists", "config/specialists/folder", "MAX_DEPTH"],
  ["Workflow files", "orchestration/workflows/files/shelf", "MAX_FILES"],
  ["Workflow files", "orchestration/workflows/files/shelf", "MAX_FILE_CHARS"],
  ["Memory files of one audience", "tools/memory/files", "MAX_FILES"],
  ["JSON, YAML, front matter and TOML", "protocol/nesting", "MAX_NESTING"],
  ["JSON5 in an import", "importer/source/config-file", "MAX_NESTING"],
  ["HTML of a fetched page", "tools/web/prune", "MAX_DEPTH"],
  ["A frame", "protocol/frames", "MAX_FRAME_BYTES"],
  ["What a client sends before `connect`", "gateway/admin/socket", "MAX_STRANGER_BYTES"],
  ["Connections", "gateway/admin/socket", "MAX_CLIENTS"],
  ["Requests of one connection", "gateway/admin/client-connection", "REQUESTS_PER_SECOND"],
  ["Wrong tokens from one address", "gateway/admin/credentials", "MAX_FAILURES"],
  ["What a client leaves unread", "gateway/admin/client-connection", "MAX_UNREAD_BYTES"],
  ["An id, name, key or token", "protocol/identifier", "MAX_IDENTIFIER_CHARS"],
  ["A message in `chat.send`", "protocol/methods/conversations", "MAX_CHAT_CHARS"],
  ["A file in `files.set`", "protocol/methods/agents", "MAX_EDITED_FILE_CHARS"],
  ["A hook's data that an agent sees", "orchestration/hooks/template", "MAX_DATA_CHARS"],
  ["A request to the OpenAI API", "gateway/routes/openai/errors", "MAX_BODY_BYTES"],
  ["A platform's webhook", "gateway/routes/index", "MAX_BODY_BYTES"],
  ["A reply's text", "models/answer-text", "MAX_ANSWER_CHARS"],
  ["A reply's stream, with its tool calls", "models/watchdog", "MAX_STREAM_MB"],
  ["Tool calls in one reply", "models/tool-calls", "MAX_CALLS"],
  ["Tool calls at once", "runtime/runs/call-order", "MAX_AT_ONCE"],
  ["The same call with the same result", "agent/repetition", "MAX_SAME_RESULTS"],
  ["A result that the model sees", "runtime/runs/run-host", "MAX_RESULT_CHARS"],
  ["A file that a tool reads or writes", "tools/files/disk", "MAX_FILE_BYTES"],
  ["One page of `read`", "tools/files/read", "MAX_LINES"],
  ["One page of `read`", "tools/files/listing", "MAX_PAGE_CHARS"],
  ["An image for the model", "tools/files/media", "MAX_IMAGE_BYTES"],
  ["Matches of one search", "tools/files/search-tools", "MAX_RESULTS"],
  ["A shell command", "runtime/features/shell/launch", "MAX_COMMAND_CHARS"],
  ["Commands in the background", "runtime/features/shell/processes", "MAX_LIVE_PER_SESSION"],
  ["Commands in the background", "runtime/features/shell/processes", "MAX_LIVE"],
  ["A script of `execute_code`", "runtime/features/code", "MAX_CODE_CHARS"],
  ["A script's tool calls", "tools/code/limits", "MAX_CALLS"],
  ["A script's tool calls", "tools/code/limits", "MAX_MESSAGE_CHARS"],
  ["A fetched page", "tools/web/body", "MAX_BODY_MEGABYTES"],
  ["Redirects", "tools/web/download", "MAX_REDIRECTS"],
  ["A message of an MCP server over stdio", "tools/mcp/stdio", "MAX_MESSAGE_MEGABYTES"],
  ["Tools of one MCP server", "tools/mcp/tools", "MAX_TOOLS"],
  ["A harness's answer", "runtime/features/harness/recorder", "MAX_TEXT_CHARS"],
  ["A harness's unread updates", "tools/acp/happenings", "MAX_UNREAD"],
  ["An action that needs approval", "runtime/approvals/gate", "MAX_ACTION_CHARS"],
  ["A workflow's steps", "protocol/workflow", "MAX_STEPS"],
  ["Items of a `forEach`", "protocol/workflow", "MAX_ITEMS"],
  ["A workflow's inputs", "orchestration/workflows/inputs", "MAX_INPUT_CHARS"],
  ["A workflow's event", "orchestration/workflows/signals", "MAX_PAYLOAD_CHARS"],
  ["Cards in `triage`, `todo` or `ready`", "orchestration/board/create", "MAX_WAITING_CARDS"],
  ["Cards of one decomposition", "orchestration/board/plan", "MAX_PLANNED_CARDS"],
  ["A card's parents", "protocol/board", "MAX_PARENTS"],
  ["A card's body or comment", "protocol/board", "MAX_CARD_TEXT_CHARS"],
  ["A team's tasks", "orchestration/teams/tasks", "MAX_TASKS"],
  ["A round's members", "protocol/round", "MAX_ROUND_MEMBERS"],
  ["A goal", "protocol/goal", "MAX_GOAL_CHARS"],
  ["A CEL expression", "orchestration/workflows/expressions", "MAX_EVALUATION_MS"],
  ["A text with its values put in", "orchestration/workflows/expressions", "MAX_RENDERED_CHARS"],
  ["One of `mentionPatterns` on one message", "runtime/inbox/mentions", "MAX_MATCH_MS"],
  ["A model's search pattern", "tools/files/search", "TIME_LIMIT_MS"],
  ["An `outputSchema`", "runtime/tasks/output-schema", "MAX_SCHEMA_CHARS"],
  ["Checking an answer against it", "runtime/tasks/output-schema", "MAX_CHECK_MS"],
  ["A backup", "gateway/backup/format", "MAX_ENTRIES"],
  ["A backup", "gateway/backup/format", "MAX_GB"],
  ["An exported agent", "config/edit/portable/format", "MAX_FILES"],
  ["`$include` in an import", "importer/source/config-file", "MAX_INCLUDE_DEPTH"],
  ["`$include` in an import", "importer/source/config-file", "MAX_INCLUDES"],
  ["A transcript in an import", "importer/source/sessions", "MAX_TRANSCRIPT_MB"],
];

const UNITS: Record<string, number> = { KB: 2 ** 10, MB: 2 ** 20 };

const read = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** Of a constant that is written as a product, such as `16 * 1024 * 1024`. */
function valueOf(module: string, constant: string): number {
  const file = `${module.startsWith("gateway/") ? "apps" : "packages"}/${module.replace("/", "/src/")}.ts`;
  const [, product = "absent"] = new RegExp(`const ${constant} = (.+);`).exec(read(file)) ?? [];
  const factors = product.replace(/2 \*\* 20|MEGABYTE/, "1024 * 1024").split(" * ");
  return factors.reduce((value, factor) => value * Number(factor.replaceAll("_", "")), 1);
}

function numbersIn(row: string, inBytes: boolean): number[] {
  return Array.from(
    row.replaceAll(",", "").matchAll(/(\d[\d.]*)(?: (KB|MB))?/g),
    ([, digits, unit = ""]) => Number(digits) * (inBytes ? (UNITS[unit] ?? 1) : 1),
  );
}

test("the page of limits has the values of the code", () => {
  const lines = read("docs/limits.md").split("\n");
  const untrue = ROWS.flatMap(([input, module, constant]) => {
    const [, , ...cells] = lines.find((line) => line.split("|")[1]?.trim() === input)?.split("|") ?? [];
    const value = valueOf(module, constant);
    return numbersIn(cells.join("|"), constant.endsWith("_BYTES")).includes(value) ? [] : `${input}: ${value}`;
  });
  expect(untrue).toEqual([]);
});
