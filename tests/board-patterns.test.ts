// Each scenario follows its recipe in docs/board-patterns.md.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, gate, type ModelScript, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { block, type CardStep, cardIs, done, requestsFor, workersDo } from "./board.fixture.ts";
import { withAgents } from "./home.fixture.ts";
import { call, never, said, taskOf } from "./scripts.ts";

const GROUP = -55;

const startTeam = (script?: ModelScript) =>
  startYard({
    script,
    config(config, yard) {
      const main = { kanban: { role: "orchestrator" }, subagents: { allowAgents: ["*"] } };
      withAgents({ main, scout: { kanban: { maxInProgress: 3 } }, editor: {}, writer: {}, reviewer: {} })(config, yard);
      config.kanban = { mentions: true };
      config.channels.telegram.groups = { [GROUP]: {} };
    },
  });

const write = (path: string, content: string) => call("write", { path, content });
const read = (path: string) => call("read", { path });

describe("the patterns", () => {
  let yard: Yard;
  beforeAll(async () => void (yard = await startTeam()));
  afterAll(() => yard[Symbol.asyncDispose]());

  const workers = (steps: Record<string, CardStep[]>) => (yard.model.script = workersDo(steps));
  const briefOf = (title: string) => requestsFor(yard, title).at(-1)!.messages[0]!.text;
  const fileOf = (agentId: string, path: string) => readFileSync(join(yard.workspace(agentId), path), "utf8");
  async function board(line: string) {
    const words = line.match(/"[^"]*"|\S+/g)!.map((word) => word.replaceAll('"', ""));
    const { code, stdout, stderr } = await yard.cli("board", ...words, "--json");
    if (code !== 0) throw new Error(`The command ended with status ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }
  const create = async (line: string): Promise<number> => (await board(`create ${line}`)).id;
  const numberIn = (reply: string) => Number(/^#(\d+)/.exec(reply)![1]);

  test("fan-out: one agent works on its cards side by side", async () => {
    const cities = ["Oslo", "Lima", "Pune"];
    const allAtWork = gate();
    const together = async () => {
      if (cities.every((city) => requestsFor(yard, `Rents in ${city}`).length > 0)) allAtWork.open();
      await allAtWork.opened;
      return done("found");
    };
    workers(Object.fromEntries(cities.map((city) => [`Rents in ${city}`, [together]])));
    const ids = await Promise.all(cities.map((city) => create(`"Rents in ${city}" --assignee scout`)));
    for (const id of ids) expect((await cardIs(yard, id, "done")).summary).toBe("found");
  });

  test("pipeline: each card gets the summary and the files of the one before", async () => {
    let found = 0;
    workers({
      "Find stories": [write("stories.md", "A bridge opens."), done("One story.", { artifacts: ["stories.md"] })],
      "Pick the best": [() => read(`inputs/${found}/stories.md`)],
    });
    found = await create(`"Find stories" --assignee scout`);
    const picked = await create(`"Pick the best" --assignee editor --parent ${found}`);
    await cardIs(yard, await create(`"Write it up" --assignee writer --parent ${picked}`), "done");
    expect(briefOf("Pick the best")).toContain("One story.");
    expect(briefOf("Write it up")).toContain("A bridge opens.");
  });

  test("voting: the judge starts once, with every candidate", async () => {
    workers({ "Name the product": [({ model }) => done(`${model}'s choice`)] });
    const cards = await board(
      `swarm "Name the product" --worker scout --worker editor --worker writer --synthesizer reviewer`,
    );
    await cardIs(yard, cards.at(-1).id, "done");
    const judgings = requestsFor(yard, "Name the product").filter(({ model }) => model === "reviewer");
    expect(judgings).toHaveLength(1);
    expect(judgings[0]!.text).toMatch(/scout's choice[^]*editor's choice[^]*writer's choice/);
  });

  test("journal: each occurrence's card finds what the last one wrote", async () => {
    const addDay = ({ lastToolResult = "" }: SeenRequest) =>
      write("log.md", lastToolResult.includes("Day one.") ? "Day one. Day two." : "Day one.");
    workers({ Journal: [read("log.md"), addDay, done("Noted.")] });
    const recipe = ["cron", "add", "--cron", "0 18 * * *", "--name", "Journal", "--assignee", "writer", "--folder"];
    expect((await yard.cli(...recipe, "../elsewhere", "Add today")).stderr).toContain("cannot work in that folder");
    const { id } = JSON.parse((await yard.cli(...recipe, "journal", "Add today to log.md", "--json")).stdout);
    const edited = await yard.call("cron.edit", { id, target: { kind: "card", folder: "journal" } });
    expect(edited.target).toEqual({ kind: "card", assignee: "writer", folder: "journal" });
    // Its real time must not come in the middle of the test.
    await yard.call("cron.edit", { id, when: { kind: "every", everyMs: 86_400_000 } });
    for (const days of [1, 2]) {
      await yard.call("cron.run", { id });
      await eventually("the day's card", () => requestsFor(yard, "Journal").length === days * 3);
      await yard.idle();
    }
    await yard.call("cron.remove", { id });
    expect(fileOf("writer", "journal/log.md")).toBe("Day one. Day two.");
  });

  test("human gate: the next attempt reads the answer", async () => {
    workers({
      "Book the venue": [({ text }) => (text.includes("The hall") ? done("Booked.") : block("Hall or barn?"))],
    });
    const ada = yard.user(1);
    ada.says("/kanban create @writer Book the venue");
    const id = numberIn(await ada.sees(/^#\d+ Book the venue/));
    expect(await ada.sees("Hall or barn?")).toContain(`/kanban unblock ${id}`);
    ada.says(`/kanban unblock ${id} The hall`);
    await ada.sees("Booked.");
    const { attempts } = await cardIs(yard, id, "done");
    expect(attempts.map(({ outcome }) => outcome)).toEqual(["blocked", "completed"]);
  });

  test("mention: a message becomes that agent's card, and no turn", async () => {
    workers({ "Check the contract": [done("Clause 4 is unfair.")] });
    const before = yard.model.requests.length;
    yard.user(2).says("@reviewer Check the contract\nMind clause 4.");
    await yard.user(2).sees("Clause 4 is unfair.");
    expect(yard.model.requests.slice(before).map(({ model }) => model)).toEqual(["reviewer"]);
    expect(briefOf("Check the contract")).toContain("Mind clause 4.");
  });

  test("thread workspace: a topic's cards share a folder, and others' do not", async () => {
    workers({ Outline: [write("outline.md", "Three parts.")], Expand: [read("outline.md")] });
    const group = yard.bot.group(GROUP);
    const { from } = yard.user(1);
    const inTopic = { message_thread_id: group.openTopic(from, "Launch"), is_topic_message: true };
    for (const text of ["/kanban here launch", "/kanban create @writer Outline", "/kanban create @writer Expand"]) {
      group.post({ from, text, ...inTopic });
    }
    group.post({ from, text: "/kanban create @writer Expand" });
    await yard.idle();
    const [outside, inside] = await yard.call("board.list", { assignee: "writer", limit: 2 });
    expect((await cardIs(yard, inside!.id, "done")).summary).toContain("Three parts.");
    expect((await cardIs(yard, outside!.id, "done")).summary).not.toContain("Three parts.");
    expect(fileOf("writer", "launch/outline.md")).toBe("Three parts.");
  });

  test("fleet: each subject has a tenant and a folder, and cannot read another's", async () => {
    let acme = 0;
    workers({
      "Review acme": [write("notes.md", "Acme is late.")],
      "Review globex": [
        read("../acme/notes.md"),
        () => call("kanban_show", { task_id: acme }),
        write("notes.md", "Globex is fine."),
      ],
    });
    const review = (client: string) =>
      create(`"Review ${client}" --assignee scout --tenant ${client} --workspace dir:clients/${client}`);
    acme = await review("acme");
    await cardIs(yard, acme, "done");
    const { summary } = await cardIs(yard, await review("globex"), "done");
    expect(summary).toMatch(/outside this task's working folder[^]*There is no card/);
    expect(["acme", "globex"].map((client) => fileOf("scout", `clients/${client}/notes.md`))).toEqual([
      "Acme is late.",
      "Globex is fine.",
    ]);
  });

  test("triage: a line becomes a specification, or a graph whose root judges last", async () => {
    const cards = [
      { title: "List the pages", body: "All of them.", assignee: "scout" },
      { title: "Rewrite them", body: "Plainly.", assignee: "writer", parents: [0] },
    ];
    const worker = workersDo({});
    yard.model.script = (request) => {
      if (request.text.includes("for you to specify")) return JSON.stringify({ body: "Done when under 2 s." });
      return request.text.includes("for you to decompose") ? JSON.stringify({ cards }) : worker(request);
    };
    const cy = yard.user(3);
    for (const [how, line] of Object.entries({ specify: "@editor Faster search", decompose: "New website" })) {
      cy.says(`/kanban create ${line} --triage`);
      const id = numberIn(await cy.sees(new RegExp(`^#\\d+ ${line.replace("@editor ", "")}`)));
      cy.says(`/kanban ${how} ${id}`);
      await cardIs(yard, id, "done");
    }
    expect(briefOf("Faster search")).toContain("Done when under 2 s.");
    expect(briefOf("Rewrite them")).toContain("did List the pages");
    expect(briefOf("New website")).toMatch(/did List the pages[^]*did Rewrite them/);
  });
});

test("one request becomes a report, through a kill -9 at work and another while it waits for a person", async () => {
  const SOURCES = ["filings", "press", "interviews"];
  const STEPS = { Collect: "scout", Analyse: "editor", Draft: "writer", Review: "reviewer" };
  let hasCrashed = false;
  const collected = ({ lastToolResult }: SeenRequest) =>
    done(
      JSON.parse(lastToolResult!)
        .results.map(({ summary }: { summary: string }) => summary)
        .join(", "),
    );
  const worker = workersDo({
    Collect: [call("delegate_task", { tasks: SOURCES.map((goal) => ({ goal })) }), collected],
    Analyse: [({ text }) => (text.includes("In euros") ? done("Up 4% in euros.") : block("Which currency?"))],
    Draft: [write("report.md", "Sales rose 4%."), done("Drafted.", { artifacts: ["report.md"] })],
    Review: [read("inputs/3/report.md"), ({ lastToolResult }) => done(`Approved: ${lastToolResult}`)],
  });
  const plan = ({ toolResults, lastToolResult }: SeenRequest) => {
    const [title, assignee] = Object.entries(STEPS)[toolResults.length] ?? [];
    const parents = lastToolResult ? [JSON.parse(lastToolResult).task_id] : [];
    return title ? call("kanban_create", { title, assignee, parents }) : "It is on the board.";
  };
  await using yard = await startTeam((request) => {
    const source = taskOf(request)?.split("\n")[0];
    if (source) return source === "interviews" && !hasCrashed ? never : `facts from ${source}`;
    return said(request) === "Write the sales report." ? plan(request) : worker(request);
  });
  const ada = yard.user(1);
  const readingsOf = (source: string) => yard.model.requests.filter((each) => taskOf(each)?.startsWith(source)).length;

  ada.says("Write the sales report.");
  await ada.sees("It is on the board.");
  await eventually("two sources to be read, and the third begun", async () => {
    const runs = await yard.call("runs.list", { status: "succeeded", agentId: "scout" });
    return runs.length === 2 && readingsOf("interviews") === 1;
  });
  await yard.crash();
  hasCrashed = true;
  await yard.start();
  await ada.sees("Which currency?");
  await yard.idle();
  await yard.crash();
  ada.says("/kanban unblock #2 In euros");
  await yard.start();
  await cardIs(yard, 4, "done");
  await yard.idle();

  const cards = await Promise.all([1, 2, 3, 4].map((id) => yard.call("board.get", { id })));
  expect(await yard.call("board.list", {})).toHaveLength(4);
  expect(cards.map(({ attempts }) => attempts.map(({ outcome }) => outcome))).toEqual([
    ["completed"],
    ["blocked", "completed"],
    ["completed"],
    ["completed"],
  ]);
  expect(SOURCES.map(readingsOf)).toEqual([1, 1, 2]);
  expect(requestsFor(yard, "Analyse").at(-1)!.text).toContain(SOURCES.map((each) => `facts from ${each}`).join(", "));
  expect(requestsFor(yard, "Draft")[0]!.text).toContain("Up 4% in euros.");
  expect(ada.received().flatMap((text) => /^Card (\d), ".*", is done/.exec(text)?.[1] ?? [])).toEqual([
    "1",
    "2",
    "3",
    "4",
  ]);
  expect(ada.received().at(-1)).toMatch(/Approved: [^]*Sales rose 4%\./);
  expect(yard.bot.calls("sendDocument")).toHaveLength(1);
});
