// Fills a gateway with every kind of work, none of which would ever end. Then checks that the operator sees all of it,
// and times how soon each tree's model calls and commands are gone after its stop.
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, type SeenRequest, startYard } from "@switchyard/testkit";
import { addCard } from "../board.fixture.ts";
import { withAgents } from "../home.fixture.ts";
import { call, never, said, spawn, taskOf } from "../scripts.ts";
import { isRunning, sleeper } from "../shell.fixture.ts";
import { workflowsOn } from "../workflows.fixture.ts";
import { figure, median } from "./stage/figures.ts";

const TREES_OF_A_KIND = 10;
const SLOTS = 200;
/** In which work that had only seemed stopped would call the model again. */
const AFTERMATH_MS = 3000;

interface Tree {
  /** In every request and command of the tree. */
  mark: string;
  calls: number;
  command?: string;
  /** By default, the run whose label has the mark is cancelled. */
  stop?: () => Promise<unknown>;
}

const hanging: SeenRequest[] = [];
const commands = new Map<string, string>();

await using yard = await startYard({
  config(config, self) {
    withAgents({ main: { kanban: { maxInProgress: SLOTS } }, left: {}, right: {} })(config, self);
    Object.assign(config.agents.defaults, { maxConcurrent: SLOTS, subagents: { maxConcurrent: SLOTS } });
    Object.assign(config, { kanban: { maxInProgress: SLOTS }, tools: { exec: { mode: "full" } } });
  },
  script(request) {
    const mark = taskOf(request) ? "" : said(request);
    if (mark.startsWith("spawn")) return request.lastToolResult ? "Started." : spawn(mark);
    if (mark.startsWith("delegate")) return call("delegate_task", { tasks: [{ goal: mark }, { goal: `${mark} too` }] });
    if (commands.has(mark)) return call("exec", { command: commands.get(mark), yieldMs: 120_000 });
    hanging.push(request);
    return never;
  },
});

let people = 0;
function say(mark: string, tree: Omit<Tree, "mark">) {
  yard.user(++people).says(mark);
  return tree;
}

const STARTERS: Record<string, (mark: string) => Promise<Omit<Tree, "mark">> | Omit<Tree, "mark">> = {
  turn: (mark) => say(mark, { calls: 1 }),
  spawn: (mark) => say(mark, { calls: 1 }),
  delegate: (mark) => say(mark, { calls: 2 }),
  command(mark) {
    commands.set(mark, sleeper());
    return say(mark, { calls: 0, command: commands.get(mark) });
  },
  async card(mark) {
    await addCard(yard, mark);
    return { calls: 1 };
  },
  async workflow(mark) {
    const id = await workflowsOn(yard).start(["left", "right"].map((agent) => ({ id: agent, agent, prompt: mark })));
    return { calls: 2, stop: () => yard.call("runs.cancel", { id }) };
  },
  async round(mark) {
    const { id } = await yard.call("rounds.start", { topic: mark, lead: "main", members: ["left", "right"] });
    return { calls: 2, stop: () => yard.call("rounds.abort", { id, reason: "enough" }) };
  },
};

const openCalls = (mark = "") => hanging.filter(({ aborted, text }) => !aborted && text.includes(mark));
const isAtWork = ({ mark, command }: Tree) =>
  openCalls(mark).length > 0 || (command !== undefined && isRunning(command));

const trees: Tree[] = [];
for (const [kind, start] of Object.entries(STARTERS)) {
  for (let number = 1; number <= TREES_OF_A_KIND; number++) {
    const mark = `${kind}-${number}-work`;
    const tree = { mark, ...(await start(mark)) };
    await eventually(`${mark} to be at work`, () => isAtWork(tree) && openCalls(mark).length >= tree.calls);
    trees.push(tree);
  }
}

const atWork = openCalls().length + commands.size;
const running = await yard.call("runs.list", { status: "running", limit: 500 });
const roots = await yard.call("runs.list", { rootsOnly: true, limit: 500 });

const stopMs: number[] = [];
for (const tree of trees) {
  const root = roots.find(({ label }) => label.includes(tree.mark));
  const began = performance.now();
  await (tree.stop?.() ?? yard.call("runs.cancel", { id: root!.id }));
  await eventually(`${tree.mark} to stop`, () => !isAtWork(tree));
  stopMs.push(performance.now() - began);
}
const askedBefore = yard.model.requests.length;
await sleep(AFTERMATH_MS);
const { runs } = await yard.call("status", {});
const left = runs.queued + runs.running + runs.waiting + yard.model.requests.length - askedBefore;

console.log(
  `${trees.length} trees had ${atWork} model calls and commands under way, and ${running.length} runs showed as running.`,
);
console.log(
  `A tree stopped in ${figure(median(stopMs))} ms at the median, and ${figure(Math.max(...stopMs))} ms at most.`,
);
console.log(`Runs left, and model calls made afterwards: ${left}.`);
process.exitCode = running.length === atWork && left === 0 ? 0 : 1;
