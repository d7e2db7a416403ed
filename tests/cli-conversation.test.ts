// `ask` and `chat`, as a person or a script uses them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gate, type ModelScript, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { launch } from "./cli.fixture.ts";
import { asked, never } from "./scripts.ts";

/** The agent starts a child, which ends when `finished` resolves, and then passes on its result. */
function spawning(finished: Promise<unknown>): ModelScript {
  return ({ lastUserText, lastToolResult }) => {
    if (lastToolResult) return "Started.";
    if (lastUserText.includes("twelve")) return "There are 12 trains.";
    if (lastUserText.includes("count them")) return { text: [finished, "twelve"] };
    return { calls: [{ name: "sessions_spawn", args: { task: "count them" } }] };
  };
}

const statusesOf = async (yard: Yard) => (await yard.call("runs.list", {})).map((run) => run.status);

describe("ask", () => {
  test("the answer is all that is printed: whole, and without control characters", async () => {
    const long = "Platform 4. ".repeat(12_000).trim();
    await using yard = await startYard({ script: () => ({ text: ["\x1b[2J\x1b]0;title\x07", long] }) });
    expect(await yard.cli("ask", "Where?")).toEqual({ code: 0, stdout: `${long}\n`, stderr: "" });
  });

  test("it takes an agent, a session, an image and standard input, and answers in JSON", async () => {
    await using yard = await startYard({
      script: () => "A dot.",
      config(config) {
        config.agents.list = [{ id: "main", default: true }, { id: "ops" }];
        config.models.providers.stub.models[0]!.input = ["text", "image"];
      },
    });
    const base64 = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
    writeFileSync(join(yard.home, "misnamed.png"), Buffer.from(base64, "base64"));

    const flags = ["--agent", "ops", "--session", "art", "--image", "misnamed.png", "--json"];
    const { stdout } = await yard.cli("ask", "-", ...flags, { stdin: "\uFEFFWhat is\r\nthis?" });

    const sessionKey = "agent:ops:admin:direct:art";
    expect(JSON.parse(stdout)).toMatchObject({ sessionKey, status: "succeeded", text: "A dot.", treeSettled: true });
    expect(yard.model.requests[0]!.lastUserText).toContain("\nWhat is\nthis?");
    expect(yard.model.requests[0]!.messages[0]!.images).toEqual([{ mediaType: "image/gif", base64 }]);
    expect(await yard.cli("ask", "-", { stdin: "x".repeat(200_001) })).toMatchObject({ code: 2 });
  });

  test("a failed run, or an unknown agent, exits with 1 and says why", async () => {
    await using yard = await startYard({ script: () => ({ error: { status: 400, message: "No such train" } }) });
    expect(await yard.cli("ask", "Hi")).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("No such train"),
    });
    expect(await yard.cli("ask", "Hi", "--agent", "nobody")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("nobody"),
    });
  });

  test("background work is announced, and chat later shows its result", async () => {
    const child = gate();
    await using yard = await startYard({ script: spawning(child.opened) });
    const { code, stdout, stderr } = await yard.cli("ask", "How many trains?", "--session", "yard");
    expect({ code, stdout }).toEqual({ code: 0, stdout: "Started.\n" });
    expect(stderr).toMatch(/background.*switchyard chat --session yard/);

    child.open();
    await yard.idle();
    expect((await yard.cli("chat", "--session", "yard")).stderr).toMatch(/Started\..*There are 12 trains\./s);
  });

  test("--wait prints the background result too", async () => {
    const child = gate();
    await using yard = await startYard({ script: spawning(child.opened) });
    const ask = launch(yard, "ask", "--wait", "How many trains?");
    await ask.shows("Waiting");
    child.open();
    expect(await ask.ended).toMatchObject({ code: 0, stdout: "Started.\nThere are 12 trains.\n" });
  });

  test("Ctrl-C cancels the run", async () => {
    await using yard = await startYard({ script: () => ({ text: [never] }) });
    const ask = launch(yard, "ask", "Hello");
    await asked(yard);
    ask.child.kill("SIGINT");
    expect(await ask.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("cancelled") });
    expect(await statusesOf(yard)).toEqual(["cancelled"]);
  });

  test("Ctrl-C during --wait cancels the background work", async () => {
    await using yard = await startYard({ script: spawning(never) });
    const ask = launch(yard, "ask", "--wait", "How many trains?");
    await ask.shows("Waiting");
    ask.child.kill("SIGINT");
    expect((await ask.ended).code).toBe(1);
    expect(await statusesOf(yard)).toEqual(["cancelled", "succeeded"]);
  });

  test("when the gateway dies it says that the work goes on, and it does", async () => {
    await using yard = await startYard({ script: () => ({ text: [never] }) });
    const asking = yard.cli("ask", "Where?");
    await asked(yard);
    await yard.crash();
    expect(await asking).toMatchObject({ code: 1, stderr: expect.stringContaining("goes on after a restart") });

    yard.model.script = () => "Platform 4.";
    await yard.start();
    await yard.idle();
    expect((await yard.cli("chat")).stderr).toContain("Platform 4.");
  });
});

describe("chat", () => {
  test("an answer shows while it is written, once, and other conversations do not show", async () => {
    const rest = gate();
    await using yard = await startYard({
      script: ({ lastUserText }) =>
        lastUserText.includes("Where?") ? { text: ["Platform ", rest.opened, "four."] } : "Elsewhere.",
    });
    const chat = launch(yard, "chat");
    chat.child.stdin.end("Where?\n");
    await chat.shows("Platform");
    await yard.cli("ask", "Hello", "--session", "other");
    rest.open();
    expect(await chat.ended).toEqual({ code: 0, stdout: "Platform four.\n", stderr: "" });
  });

  test("piped lines are answered in turn, and a refused one fails the whole without ending it", async () => {
    await using yard = await startYard({ script: ({ lastUserText }) => `${lastUserText.split("\n").at(-1)}!` });
    const stdin = `\uFEFFone\r\n\r\n${"x".repeat(200_001)}\r\ntwo`;
    expect(await yard.cli("chat", { stdin })).toMatchObject({ code: 1, stdout: "one!\ntwo!\n" });
  });

  test("tool use shows, and so does a background result between messages", async () => {
    const child = gate();
    await using yard = await startYard({ script: spawning(child.opened) });
    const chat = launch(yard, "chat");
    chat.child.stdin.write("How many trains?\n");
    await chat.shows("Started.\n");
    child.open();
    await chat.shows("There are 12 trains.\n");
    chat.child.stdin.end();
    expect(await chat.ended).toMatchObject({
      code: 0,
      stdout: "Started.\nThere are 12 trains.\n",
      stderr: expect.stringContaining("used sessions_spawn"),
    });
  });

  test("SIGINT cancels the turn", async () => {
    await using yard = await startYard({ script: () => ({ text: [never] }) });
    const chat = launch(yard, "chat");
    chat.child.stdin.write("Hello\n");
    await asked(yard);
    chat.child.kill("SIGINT");
    expect((await chat.ended).code).toBe(1);
    expect(await statusesOf(yard)).toEqual(["cancelled"]);
  });
});
