// The shipped workflows from end to end, on a gateway that is killed after each of the given events.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type SeenRequest, startYard } from "@switchyard/testkit";
import { expect } from "vitest";
import { put, withAgents } from "./home.fixture.ts";
import { approveAll, runWithKills, workCounts } from "./workflow-crash.fixture.ts";

const CONCLUSION = "PostgreSQL writes faster under load.";
const ALONE = "One client: both reach 9,000 rows/s.";
const CROWDED = "256 clients: PostgreSQL 41,000 rows/s, MySQL 33,000.";

function researcher({ lastUserText }: SeenRequest) {
  const evidence = [];
  if (/there is no evidence|high concurrency/.test(lastUserText)) evidence.push(ALONE);
  if (lastUserText.includes("high concurrency")) evidence.push(CROWDED);
  return JSON.stringify({ topic: "writes", evidence, source: "bench.csv", conclusion: CONCLUSION });
}

function writer({ text, lastUserText }: SeenRequest) {
  if (!text.includes(CROWDED)) return "NEEDS_FOLLOWUP research: figures for high concurrency";
  const body = lastUserText.includes("the critic says") ? CROWDED : `${CROWDED} Oracle is slower.`;
  return JSON.stringify({ title: "Writes", body, conclusion: CONCLUSION });
}

const critic = ({ text }: SeenRequest) =>
  JSON.stringify({ pass: !text.includes("Oracle"), reason: "Oracle is not in the research" });

export async function researchThenWrite(after: string[]) {
  await using yard = await startYard({
    start: false,
    config: withAgents({ researcher: { capabilities: ["research"] }, writer: { capabilities: ["writing"] } }),
    script: (request) => ({ researcher, writer, m: critic })[request.model]!(request),
  });
  const start = { name: "research-then-write", inputs: { topic: "PostgreSQL and MySQL write performance" } };
  const { flow, kills } = await runWithKills(yard, start, { after });

  expect(flow).toMatchObject({ error: null, status: "succeeded", output: 'Published "Writes" as article.md.' });
  expect(readFileSync(join(yard.workspace(), "article.md"), "utf8")).toBe(
    `# Writes\n\n${CROWDED}\n\n${CONCLUSION}\n\nSource: bench.csv\n`,
  );
  expect(yard.model.requests.map(({ model }) => model).join(" ")).toBe(
    "researcher researcher writer researcher writer m writer m",
  );
  expect(workCounts(flow)).toEqual({ research: 3, write: 3, publish: 1 });
  const [research, write] = flow.units;
  expect(research).toMatchObject({ route: 'it alone declares the capability "research"', version: 2 });
  expect([...research!.attempts, ...write!.attempts].flatMap(({ why }) => why ?? [])).toEqual([
    expect.stringContaining("there is no evidence"),
    expect.stringContaining("The step write needs more: research: figures for high concurrency"),
    expect.stringContaining("You had asked research for more"),
    expect.stringContaining("Oracle is not in the research"),
  ]);
  return kills;
}

/** It heeds no key, so that a repeated call shows as a line too many. */
const DEPLOY_SCRIPT = 'echo "$1 $2" >> effects.log\n[ "$1 $2" != "health bad" ] || { echo "503" >&2; exit 1; }\n';

export async function gatedDeploy(version: "good" | "bad", after: string[]) {
  await using yard = await startYard({ start: false });
  put(yard.workspace(), "deploy.sh", DEPLOY_SCRIPT);
  const effects = () => readFileSync(join(yard.workspace(), "effects.log"), "utf8").replaceAll(` ${version}\n`, " ");
  async function attend() {
    if ((await yard.call("approvals.list", {})).length === 0) return;
    expect(effects()).toBe("build test ");
    await approveAll(yard);
  }
  const { flow, kills } = await runWithKills(yard, { name: "gated-deploy", inputs: { version } }, { after, attend });

  if (version === "good") {
    expect(flow).toMatchObject({ error: null, status: "succeeded", output: "Version good is live." });
    expect(effects()).toBe("build test migrate release health ");
  } else {
    expect(flow.error).toMatch(/^the step health failed: 503[^]* Undone: release, migrate\.$/);
    expect(effects()).toBe("build test migrate release health health unrelease unmigrate ");
  }
  expect(await yard.call("approvals.list", { all: true })).toHaveLength(1);
  expect(await yard.call("audit.list", { action: "workflows.end" })).toHaveLength(1);
  return kills;
}
