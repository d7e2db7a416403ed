import { setTimeout as sleep } from "node:timers/promises";
import { startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { launch } from "./cli.fixture.ts";
import { withAgents } from "./home.fixture.ts";
import { asked, call, never } from "./scripts.ts";

function boardOf(yard: Yard) {
  const run = (...args: Parameters<Yard["cli"]>) => yard.cli("board", ...args);
  const text = async (...args: Parameters<Yard["cli"]>) => {
    const { code, stdout, stderr } = await run(...args);
    if (code !== 0) throw new Error(`The command ended with status ${code}: ${stderr}`);
    return stdout;
  };
  return { run, text, json: async (...args: Parameters<Yard["cli"]>) => JSON.parse(await text(...args, "--json")) };
}

test("cards are made, explained, changed and followed from the command line", async () => {
  await using yard = await startYard({
    config: withAgents({ writer: {} }),
    script({ model, toolResults }) {
      if (model !== "writer") return never;
      const steps = [
        call("write", { path: "report.md", content: "# Figures\r\n" }),
        call("kanban_complete", { summary: "Written.", artifacts: ["report.md"] }),
      ];
      return steps[toolResults.length]!;
    },
  });
  const { run, text, json } = boardOf(yard);

  expect(await json("create", "Collect", "--assignee", "main")).toMatchObject({ id: 1 });
  const second = ["create", "Write", "it", "--assignee", "writer", "--parent", "#1", "--body", "-"];
  expect(await text(...second, { stdin: "\uFEFFTwo pages.\r\n" })).toBe("Card 2 is in todo (waits for #1).\n");
  await asked(yard);
  const [listed, refusals] = await Promise.all([
    text("list"),
    Promise.all([
      run("create", "Lost", "--assignee", "nobody"),
      run("unblock", "1"),
      run("link", "2", "1"),
      run("schedule", "2", "2027-02-30"),
    ]),
    text("comment", "2", "In", "metres"),
    text("notify-subscribe", "2", "--channel", "telegram", "--chat", String(yard.user(7).id)),
  ]);
  expect(listed).toMatch(/2 +todo +writer +Write it +waits for #1\n1 +running +main +Collect\n/);
  expect(refusals).toMatchObject([
    { stderr: expect.stringContaining("nobody"), stdout: "" },
    { code: 1, stderr: expect.stringContaining('Card 1 is running, and "unblock" needs one that is blocked') },
    { code: 1, stderr: expect.stringContaining("cycle") },
    { code: 2, stderr: expect.stringContaining("Give a time") },
  ]);

  const watching = launch(yard, "board", "watch", "2");
  await watching.shows("Card 2 is todo");
  await text("complete", "1", "Got", "them", "--metadata", '{"rows":3}');
  expect(await watching.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/complete +done\n$/) });
  await yard.user(7).sees("Written.");
  const [shown, context, file, stats] = await Promise.all([
    text("show", "2"),
    text("context", "2"),
    text("artifact", "2", "report.md"),
    text("stats"),
  ]);
  expect(shown).toMatch(/Two pages\.[^]*Written\.[^]*operator: In metres[^]*writer +completed/);
  expect(context).toMatch(/Got them[^]*"rows":3/);
  expect(file).toBe("# Figures\r\n");
  expect(stats).toMatch(/writer +0 +0 +0 +0 +0 +1 +0/);
});

test("a claim is held by its number, a swarm starts whole or not at all, and the list has every card", async () => {
  await using yard = await startYard({ config: withAgents({ judge: {} }), script: () => never });
  const { run, text, json } = boardOf(yard);

  await yard.call("board.create", { title: "By hand" });
  const { id: attempt } = await json("claim", "1");
  await text("heartbeat", "1", "--attempt", String(attempt), "--note", "Half way");
  await text("reclaim", "1");
  expect((await run("complete", "1", "--attempt", String(attempt))).stderr).toContain("claim has lapsed");

  const swarm = ["swarm", "Name it", "--worker", "main:short names", "--worker", "main", "--synthesizer"];
  expect((await run(...swarm, "nobody")).stderr).toContain("nobody");
  expect(await yard.call("runs.list", {})).toEqual([]);
  expect(await json(...swarm, "judge")).toMatchObject([
    { id: 4, status: "running" },
    { id: 5, status: "ready" },
    { assignee: "judge", parents: [4, 5] },
  ]);

  // More than a page, and within the socket's 200 requests a second.
  for (let batch = 0; batch < 20; batch++) {
    await sleep(150);
    await Promise.all(Array.from({ length: 25 }, () => yard.call("board.create", { title: "Idea", triage: true })));
  }
  expect(await json("list")).toHaveLength(504);
});
