import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { eventually, gate } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { probeSandbox } from "../shell/sandbox.ts";
import { scriptLaunch } from "./launch.ts";
import { MAX_CALLS, MAX_CALLS_AT_ONCE, MAX_MESSAGE_CHARS } from "./limits.ts";
import { runScript, type Script } from "./script.ts";

const support = await probeSandbox();
const bubblewrap = "program" in support ? support.program : undefined;

const run = (code: string, changes: Partial<Script> = {}) =>
  runScript({
    code,
    launch: scriptLaunch(bubblewrap, []),
    timeoutSeconds: 60,
    masks: { redact: String, redactDraft: String },
    signal: new AbortController().signal,
    useTool: async (_name, { text = "", times = 1 }) => (text as string).repeat(times as number),
    ...changes,
  });

test("prints and the returned value come back in order, and calls that nobody awaits still finish", async () => {
  const code = `console.log("one", { a: 1 }); console.error("two"); process.stdout.write("three\\n");
    const { basename } = await import("node:path");
    const large = await tools.echo({ text: "日".repeat(300000) });
    void tools.echo().then(() => tools.echo({ text: "last" })).then(console.log);
    return { name: basename("a/b"), seen: new Set(large), length: large.length, env: process.env } // done`;
  expect(await run(code)).toBe('one { a: 1 }\ntwo\nthree\n{"name":"b","seen":["日"],"length":300000,"env":{}}\nlast');
});

test.each([
  ["console.log('so far');\r\nnull.x", /^so far\nTypeError: .*\n {2}at line 2: null.x\n\[The script failed/],
  ["1;\n\nconst = 2", /^SyntaxError: .*\n {2}at line 3: const = 2\n/],
  ["1;\nawait tools.read('a')", /^TypeError: tools.read takes one object.*\n {2}at line 2/],
  ["1;\nawait tools.echo({ text: 'x', times: 2e6 })", /echo ran, but its result has 2000000 .*\n {2}at line 2/],
  ["await tools.echo({ text: 'x'.repeat(2e6) })", /echo did not run.*\n.*\n.*calls made: 0/],
  ["await new Promise(() => {})", /nothing will settle/],
  ["require('fs').writeSync(3, 'hello\\n'); setInterval(() => {}, 1000)", /no tool call/],
  [`require('fs').writeSync(3, 'x'.repeat(${MAX_MESSAGE_CHARS + 1})); setInterval(() => {}, 1000)`, /call of more/],
  ["for (;;) await tools.echo().catch(() => {})", new RegExp(`limit of ${MAX_CALLS} .* made: ${MAX_CALLS}\\.`)],
  ["const all = []; for (;;) all.push(new Array(1e6).fill(0))", /^\[The script ran out of memory/],
])("a failure is explained: %j", async (code, explanation) => {
  await expect(run(code)).rejects.toThrow(explanation);
});

test.runIf(process.platform === "linux")("buffers count as memory", async () => {
  await expect(run("Buffer.alloc(1.5e9)")).rejects.toThrow(/allocation failed/);
});

test("a flood of output keeps its start and its end", async () => {
  const output = await run("console.log('start' + 'x'.repeat(12e6) + 'end')");
  expect(output).toMatch(/^startx+\n\[\d+ characters of output were dropped here.\]\nx+end$/);
});

test("calls run side by side, up to the limit", async () => {
  const full = gate();
  let [underWay, most] = [0, 0];
  const useTool: Script["useTool"] = async (_name, { n }) => {
    most = Math.max(most, ++underWay);
    if (underWay === MAX_CALLS_AT_ONCE) setImmediate(full.open);
    await full.opened;
    underWay--;
    return String(n);
  };
  const code = `return (await Promise.all([..."abcdefghijklmnopqrst"].map((n) => tools.slow({ n })))).join("")`;
  expect(await run(code, { useTool })).toBe("abcdefghijklmnopqrst");
  expect(most).toBe(MAX_CALLS_AT_ONCE);
});

test("the time limit ends a busy script, and a cancel also ends its calls", async () => {
  await expect(run("for (;;);", { timeoutSeconds: 0.1 })).rejects.toThrow("timed out after 0.1 s");

  const cancel = new AbortController();
  let callSignal: AbortSignal | undefined;
  const useTool: Script["useTool"] = async (_name, _args, signal) => {
    callSignal = signal;
    await once(signal, "abort");
    return "";
  };
  const running = run("void tools.slow(); for (;;);", { useTool, signal: cancel.signal, timeoutSeconds: 3600 });
  await eventually("the call", () => callSignal);
  cancel.abort(new Error("stopped by a person"));
  await expect(running).rejects.toThrow("stopped by a person");
  expect(callSignal?.aborted).toBe(true);
});

test.runIf(bubblewrap)("the sandbox has no network, and a script has no files or processes anywhere", async () => {
  await using server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const code = `const attempt = async (work) => { try { await work(); return "done" } catch (error) { return error.code } };
    return [
      await attempt(() => require("events").once(require("net").connect(${(server.address() as AddressInfo).port}, "127.0.0.1"), "connect")),
      await attempt(() => require("fs").readFileSync(${JSON.stringify(import.meta.filename)})),
      await attempt(() => require("child_process").execSync("true")),
    ].join()`;
  expect(await run(code)).toBe("ECONNREFUSED,ERR_ACCESS_DENIED,ERR_ACCESS_DENIED");
  expect(await run(code, { launch: scriptLaunch(undefined, []) })).toBe("done,ERR_ACCESS_DENIED,ERR_ACCESS_DENIED");
});
