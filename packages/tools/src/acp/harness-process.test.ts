import { tmpdir } from "node:os";
import { textContent } from "@switchyard/protocol";
import { type AcpScript, startAcpAgent } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { describeAction } from "./action.ts";
import type { Happening } from "./happenings.ts";
import { type HarnessOptions, HarnessProcess } from "./harness-process.ts";

async function spawn(launch: { command: string; args: string[] }, options: Partial<HarnessOptions> = {}) {
  const settings = { name: "h", env: {}, ...launch };
  const redact = (text: string) => text.replaceAll("hunter2", "***");
  const harness = await HarnessProcess.spawn({ settings, cwd: tmpdir(), redact, ...options });
  onTestFinished(() => harness.end());
  return harness;
}

const shell = (script: string) => ({ command: "sh", args: ["-c", script] });
const answers = (result: unknown) =>
  shell(`read -r _; echo '${JSON.stringify({ jsonrpc: "2.0", id: 0, result })}'; cat`);
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const deepError = `{"jsonrpc":"2.0","id":0,"error":{"code":1,"message":"No luck","data":${nested(20_000)}}}`;

test.each([
  ["is missing", { command: "no-such-harness", args: [] }, {}, "permanent", /is missing.*Install it/],
  ["has no folder", shell("cat"), { cwd: "/no/such/folder" }, "permanent", /in \/no\/such\/folder.*folder exists/],
  ["dies", shell("echo bad key hunter2 >&2; exit 7"), {}, "crashed", /status 7.*last output:\nbad key \*\*\*$/s],
  ["prints its usage", shell("echo Usage: tool; exit 2"), {}, "crashed", /status 2.*Usage: tool/s],
  ["never answers", shell("sleep 60"), { startMs: 50 }, "transient", /did not answer within 0.05 s.*ACP mode/],
  ["answers nonsense", answers("hello"), {}, "permanent", /is not ACP.*ACP mode/],
  ["speaks another version", answers({ protocolVersion: 99 }), {}, "permanent", /version 99/],
  ["gives an error too deep to write out", shell(`read -r _; echo '${deepError}'; cat`), {}, "transient", /No luck/],
])("a program that %s gives the cause and a remedy", async (_, launch, options, failure, message) => {
  const harness = await spawn(launch, options);
  await expect(harness.open(undefined)).rejects.toMatchObject({ failure, message: expect.stringMatching(message) });
});

/** Approves every request, and gives all that happened. */
async function converse(script: AcpScript) {
  await using agent = await startAcpAgent(script);
  const { command, args } = agent.launch;
  const harness = await spawn({ command: "sh", args: ["-c", 'echo A banner; exec "$@"', "sh", command, ...args] });
  await harness.open(undefined);
  const next = harness.prompt(textContent("go"));
  const seen: Happening[] = [];
  for (;;) {
    const happening = await next(new AbortController().signal);
    seen.push(happening);
    if (happening.kind === "permission") happening.request.answer(true);
    if (happening.kind === "stop" || happening.kind === "trouble") return seen;
  }
}

test("a request is shown with what earlier updates said of it, and a lasting permission is never given", async () => {
  const seen = await converse(async ({ update, ask }) => {
    const content = [{ type: "diff" as const, path: "/a", oldText: "1\n2\n3", newText: "1\ntwo\n3" }];
    await update({ sessionUpdate: "tool_call", toolCallId: "t", title: "Edit", kind: "edit", content });
    return ask({ toolCallId: "t", title: null }, ["allow_always", "reject_once"]);
  });
  const { request } = seen.find((happening) => happening.kind === "permission")!;
  expect(describeAction(request.action)).toBe("Edit (edit)\nPath: /a\nChange to /a:\n- 2\n+ two");
  expect(request.canAllowOnce).toBe(false);
  expect(seen).toContainEqual({ kind: "text", text: "cancelled" });
});

test("an unknown stop reason is not taken for an answer", async () => {
  const seen = await converse(() => ({ stopReason: "whatever" as "end_turn" }));
  expect(seen).toMatchObject([{ kind: "trouble", trouble: { failure: "permanent" } }]);
});

test.each(["update", "request"])("an action that nests too deeply ends the prompt, in any %s", async (way) => {
  const call = { toolCallId: "t", title: "Run", rawInput: JSON.parse(nested(200)) };
  const seen = await converse(async ({ update, ask }) => {
    if (way === "request") return ask(call, ["allow_once"]);
    await update({ sessionUpdate: "tool_call", ...call });
    return "Done.";
  });
  expect(seen).toMatchObject([{ kind: "trouble", trouble: { message: expect.stringContaining("100 levels") } }]);
});
