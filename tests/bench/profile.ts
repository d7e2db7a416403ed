// Where the time of a reply goes, in a gateway that has just started. Seen from inside, by profile.preload.cjs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder, startYard } from "@switchyard/testkit";
import { median } from "./stage/figures.ts";

const REPLIES = 15;
/** Keeps one chat within Telegram's rate. */
const PAUSE_MS = 1100;

interface Step {
  what: string;
  began: number;
  ended: number;
}

const sum = (steps: Step[]) => steps.reduce((total, { began, ended }) => total + ended - began, 0);

/** From the poll that brought each message to the request that sends its answer. */
function repliesIn(steps: Step[]) {
  return steps.flatMap(({ what }, end) => {
    if (what !== "request sendMessage") return [];
    const arrival = steps.findLastIndex((step, index) => index < end && step.what.startsWith('insert into "inbox"'));
    const start = steps.findLastIndex((step, index) => index < arrival && step.what === "response getUpdates");
    return [steps.slice(start, end + 1)];
  });
}

function sharesOf(reply: Step[]) {
  const timeOf = (what: string) => reply.find((step) => step.what === what)!.began;
  const commits = reply.filter(({ what }) => what === "commit");
  const statements = reply.filter(({ what }) => !/^(commit|request|response)\b/.test(what));
  const totalMs = timeOf("request sendMessage") - timeOf("response getUpdates");
  const modelMs = timeOf("response completions") - timeOf("request completions");
  const [commitMs, statementMs] = [sum(commits), sum(statements)];
  const codeMs = totalMs - modelMs - commitMs - statementMs;
  return { commits: commits.length, commitMs, statements: statements.length, statementMs, modelMs, codeMs, totalMs };
}

using folder = scratchFolder();
const preload = join(import.meta.dirname, "profile.preload.cjs");
await using yard = await startYard({
  script: () => "ok",
  env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, PROFILE_FILE: folder.file("steps.json") },
});
for (let count = 0; count <= REPLIES; count++) {
  yard.user(1).says("hello");
  await sleep(PAUSE_MS);
}
await yard.stop();

const steps: Step[] = JSON.parse(readFileSync(folder.file("steps.json"), "utf8"));
// The first loads the model's SDK.
const shares = repliesIn(steps).slice(1).map(sharesOf);
const names = Object.keys(shares[0]!) as (keyof ReturnType<typeof sharesOf>)[];
console.table(
  Object.fromEntries(names.map((name) => [name, Number(median(shares.map((each) => each[name])).toFixed(1))])),
);
