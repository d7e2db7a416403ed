// The program that a script runs in. It is text, so that it needs no file and no bundler can rewrite it.
//
// Lines of JSON come in on its input: first the script, then the answers to its calls. Calls leave on descriptor 3.
// The script can tamper with all of this, so the gateway enforces each limit again.
import { MAX_CALLS_AT_ONCE, MAX_MESSAGE_CHARS } from "./limits.ts";

export const HARNESS = String.raw`{
const { writeSync } = require("node:fs");
const { createInterface } = require("node:readline");
const vm = require("node:vm");

// Otherwise what was printed just before an exit could be lost.
for (const stream of [process.stdout, process.stderr]) stream._handle.setBlocking(true);

const unanswered = new Map();
const unsent = [];
let lastId = 0;
let sourceLines;
let hasReturned = false;

function sendCalls() {
  while (unsent.length > 0 && unanswered.size - unsent.length < ${MAX_CALLS_AT_ONCE}) {
    let rest = Buffer.from(unsent.shift() + "\n");
    while (rest.length > 0) rest = rest.subarray(writeSync(3, rest));
  }
  // As in any Node program, the end comes when nothing is left to wait for.
  if (unanswered.size > 0) process.stdin.ref();
  else process.stdin.unref();
}

async function callTool(name, args = {}) {
  // Made here, where the stack still has the script's line.
  const failure = new Error();
  if (typeof args !== "object" || args === null || Array.isArray(args)) {
    throw new TypeError("tools." + name + " takes one object, with the tool's arguments by name.");
  }
  const id = ++lastId;
  const line = JSON.stringify({ id, name, args });
  if (line.length > ${MAX_MESSAGE_CHARS}) {
    throw new RangeError("A call may have ${MAX_MESSAGE_CHARS} characters, so " + name + " did not run. Send less at a time.");
  }
  const { text, isError } = await new Promise((resolve) => {
    unanswered.set(id, resolve);
    unsent.push(line);
    sendCalls();
  });
  if (!isError) return text;
  failure.message = text;
  throw failure;
}

function fail(error) {
  const number = /(?:^|[ (])<script>:(\d+)/m.exec(error?.stack ?? "")?.[1];
  const line = Math.min(number, sourceLines.length);
  console.log(error instanceof Error ? error.name + ": " + error.message : error);
  if (line) console.log("  at line " + line + ": " + sourceLines[line - 1].trim().slice(0, 200));
  process.exit(1);
}

async function run(code) {
  sourceLines = code.split(/\r\n|[\n\r\u2028\u2029]/);
  // Awaiting or printing "tools" itself must call nothing.
  const isToolName = (name) => typeof name === "string" && name !== "then" && name !== "toJSON";
  globalThis.tools = new Proxy({}, { get: (_, name) => (isToolName(name) ? (args) => callTool(name, args) : undefined) });
  const value = await vm.runInThisContext("(async () => {\n" + code + "\n})()", {
    filename: "<script>",
    lineOffset: -1,
    importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  });
  hasReturned = true;
  if (value !== undefined) console.log(typeof value === "string" ? value : (JSON.stringify(value, plainly) ?? value));
}

/** JSON would drop what these hold, or refuse them. */
function plainly(_, value) {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  return value instanceof Error || typeof value === "bigint" ? String(value) : value;
}

process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
process.on("beforeExit", () => hasReturned || fail("The script awaits a promise that nothing will settle."));
createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (!sourceLines) run(message.code).catch(fail);
  unanswered.get(message.id)?.(message);
  unanswered.delete(message.id);
  sendCalls();
});
}`;
