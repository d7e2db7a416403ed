import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type ConfigEdit, eventually, type SeenRequest, startYard, type Yard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put, reconfigure } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { answer, call, isWake, said, spawn, taskOf } from "./scripts.ts";

const OWNER = 1;
const save = (content = "x") => call("write", { path: "note.txt", content });
const isSaved = (yard: Yard) => existsSync(join(yard.workspace(), "note.txt"));

const asking =
  (approvals: Record<string, unknown> = {}): ConfigEdit =>
  (config) => {
    config.commands = { ownerAllowFrom: [`telegram:${OWNER}`] };
    config.approvals = { tools: ["write"], ...approvals };
  };

function saves(request: SeenRequest) {
  if (request.lastToolResult !== undefined) return `result: ${request.lastToolResult}`;
  return said(request) === "save" ? save() : answer(request);
}

const offerIn = (chat: Pick<ReturnType<Yard["user"]>, "sent">) =>
  eventually("a message with buttons", () => chat.sent.findLast(({ keys }) => keys.length > 0));

test("an approval outlives kill -9, holds no slot, and its button runs the action once", async () => {
  await using yard = await startYard({
    config(config, yard) {
      asking()(config, yard);
      config.agents.defaults.maxConcurrent = 1;
    },
    script: saves,
  });
  const owner = yard.user(OWNER);
  owner.says("save");
  const offer = await offerIn(owner);
  expect(offer.text).toContain('"path": "note.txt"');
  yard.user(2).says("hello");
  await yard.user(2).sees("re: hello");
  expect((await yard.call("runs.list", { status: "waiting" }))[0]?.waitsFor).toBe("person");

  await yard.crash();
  owner.press(owner.from, offer.id, "Approve");
  owner.press(owner.from, offer.id, "Approve");
  expect(isSaved(yard)).toBe(false);
  await yard.start();
  await owner.sees("result: Wrote");
  await yard.idle();
  expect(offer).toMatchObject({ text: expect.stringContaining("approved by telegram:1"), keys: [] });
  expect(owner.received().filter((text) => text.startsWith("result"))).toHaveLength(1);
  expect((await yard.call("audit.list", {}))[0]).toMatchObject({ actor: "telegram:1", action: "approvals.approve" });

  // The same action again needs a decision of its own.
  rmSync(join(yard.workspace(), "note.txt"));
  owner.says("save");
  owner.says(`/deny ${(await openRequest(yard)).id} not twice`);
  await owner.sees(/result: This was denied.*not twice/);
  expect(isSaved(yard)).toBe(false);
});

test("in a group only an approver counts, and the owner is asked in private for a stranger's work", async () => {
  await using yard = await startYard({
    config(config, yard) {
      asking()(config, yard);
      Object.assign(config.channels.telegram, { groupPolicy: "open", groups: { "*": { requireMention: false } } });
    },
    script: saves,
  });
  const [owner, member, group] = [yard.user(OWNER), yard.user(2), yard.bot.group(-100)];
  group.post({ from: member.from, text: "save" });
  const [inGroup, inPrivate] = await Promise.all([offerIn(group), offerIn(owner)]);
  const { id } = await openRequest(yard);

  group.press(member.from, inGroup.id, "Approve");
  group.post({ from: member.from, text: `/approve ${id}` });
  await eventually("a refusal", () => group.sent.some(({ text }) => text.includes("not yours to decide")));
  expect(await openRequest(yard)).toMatchObject({ id, decisions: [] });

  owner.press(owner.from, inPrivate.id, "Approve");
  await eventually("the result", () => group.sent.some(({ text }) => text.startsWith("result: Wrote")));
  await yard.idle();
  expect([inGroup.keys, inPrivate.keys]).toEqual([[], []]);
});

test("several approvers decide in order, and nobody twice", async () => {
  await using yard = await startYard({ config: asking({ approvers: ["owners", "telegram:2"] }), script: saves });
  const [owner, second] = [yard.user(OWNER), yard.user(2)];
  owner.says("save");
  const { id } = await openRequest(yard);
  second.says(`/approve ${id}`);
  await second.sees("not yours to decide");

  expect(await yard.call("approvals.approve", { id })).toMatchObject({ status: "pending" });
  await expect(yard.call("approvals.approve", { id })).rejects.toThrow("already approved");
  const offer = await offerIn(second);
  expect(offer.text).toContain("approver 2 of 2");
  expect(isSaved(yard)).toBe(false);

  second.press(second.from, offer.id, "Approve");
  await owner.sees("result: Wrote");
  await expect(yard.call("approvals.deny", { id })).rejects.toThrow("already approved");
});

test("silence denies, a late decision changes nothing, and a stop withdraws the request", async () => {
  await using yard = await startYard({ config: asking({ timeoutSeconds: 1 }), script: saves });
  const owner = yard.user(OWNER);
  owner.says("save");
  await owner.sees("result: Nobody approved this in time");
  await expect(yard.call("approvals.approve", { id: 1 })).rejects.toThrow("already expired");

  await reconfigure(yard, asking());
  owner.says("save");
  await openRequest(yard);
  owner.says("/stop");
  await owner.sees("withdrawn");
  await expect(yard.call("approvals.approve", { id: 2 })).rejects.toThrow("already withdrawn");
  expect(isSaved(yard)).toBe(false);
});

test.each(["followup", "steer", "interrupt"])(
  "in %s mode the conversation goes on while a call waits, and the outcome enters later",
  async (mode) => {
    await using yard = await startYard({
      config(config, yard) {
        asking()(config, yard);
        config.messages = { queue: { mode } };
      },
      script: (request) =>
        said(request) === "save"
          ? { calls: [...save("kept").calls!, ...call("read", { path: "note.txt" }).calls!] }
          : answer(request),
    });
    const owner = yard.user(OWNER);
    owner.says("save");
    const { id } = await openRequest(yard);
    owner.says("meanwhile");
    await owner.sees("re: meanwhile");
    expect(yard.model.requests.at(-1)!.toolResults).toEqual([
      expect.stringMatching(/^Pending/),
      expect.stringMatching(/^Pending/),
    ]);

    await yard.restart();
    await yard.call("approvals.approve", { id });
    await owner.sees(/re: .*kept/);
    expect(yard.model.requests.at(-1)!.lastUserText).toMatch(/pending call of write[^]*pending call of read/);
    expect(readFileSync(join(yard.workspace(), "note.txt"), "utf8")).toBe("kept");
  },
);

test("a child's request reaches the person who began the root, with hidden characters spelled out", async () => {
  await using yard = await startYard({
    config: asking(),
    script(request) {
      if (taskOf(request)) return request.lastToolResult ?? save("safe\u202Etxt");
      if (isWake(request)) return answer(request);
      return request.lastToolResult ? "started" : spawn("keep a note");
    },
  });
  const owner = yard.user(OWNER);
  owner.says("go");
  const offer = await offerIn(owner);
  expect(offer.text).toContain('in the task "keep a note"');
  expect(offer.text).toContain("safe\\u{202e}txt");
  owner.press(owner.from, offer.id, "Approve");
  await owner.sees("re: Wrote");
});

test("a tool that the policy denies after its approval was asked for does not run", async () => {
  await using yard = await startYard({ config: asking(), script: saves });
  yard.user(OWNER).says("save");
  const { id } = await openRequest(yard);
  await reconfigure(yard, (config) => (config.tools = { deny: ["write"] }));
  await yard.call("approvals.approve", { id });
  await yard.user(OWNER).sees("result: The tool policy does not allow write");
  expect(isSaved(yard)).toBe(false);
});

test("clarify waits across kill -9 for the asker's own reply, typed or pressed", async () => {
  await using yard = await startYard({
    config: (config) =>
      Object.assign(config.channels.telegram, { groupPolicy: "open", groups: { "*": { requireMention: false } } }),
    script(request) {
      if (request.lastToolResult !== undefined) return `result: ${request.lastToolResult}`;
      if (request.lastUserText.includes("Outcome of")) return `result: ${said(request)}`;
      return said(request) === "book" ? call("clarify", { question: "Which day?", choices: ["Mon", "Tue"] }) : "noted";
    },
  });
  const [asker, other, group] = [yard.user(1), yard.user(2), yard.bot.group(-100)];
  asker.says("book");
  await offerIn(asker);
  await yard.crash();
  await yard.start();
  asker.says("Friday, in fact");
  await asker.sees("result: The answer: Friday, in fact");
  expect(await yard.call("runs.list", {})).toHaveLength(1);

  group.post({ from: asker.from, text: "book" });
  const offer = await offerIn(group);
  group.press(other.from, offer.id, "Mon");
  group.post({ from: other.from, text: "Mon" });
  await eventually("the other member's answer", () => group.sent.some(({ text }) => text === "noted"));
  group.press(asker.from, offer.id, "Tue");
  await eventually("the result", () => group.sent.some(({ text }) => text === "result: The answer: Tue"));
});

test("a long action gets its buttons in a message of their own, and a stop corrects what the model was told", async () => {
  await using yard = await startYard({
    config: asking(),
    script: (request) =>
      said(request) === "edit"
        ? call("edit", { path: "note.txt", edits: [{ oldText: "a", newText: "b ".repeat(3000) }] })
        : answer(request),
  });
  const owner = yard.user(OWNER);
  owner.says("edit");
  expect((await offerIn(owner)).text).toMatch(/^Approval 1 covers the whole action above/);
  owner.says("meanwhile");
  await owner.sees("re: meanwhile");
  owner.says("/stop");
  await owner.sees("Stopped.");
  owner.says("and now");
  await owner.sees("re: and now");
  expect(yard.model.requests.at(-1)!.lastUserText).toMatch(
    /pending call of edit .* ended with its turn⟧\nIt did not run/,
  );
});

test("an approval is spent with its call, even if a compaction lets the provider use that call's id again", async () => {
  const withSameId = (name: string, args: object) => ({ calls: [{ id: "call_000000000000000000000", name, args }] });
  let isSaveDue = true;
  await using yard = await startYard({
    config(config, yard) {
      asking()(config, yard);
      Object.assign(config.agents.defaults, { contextTokens: 12_000, contextPruning: { mode: "off" } });
    },
    script({ system, messages }) {
      const wasDue = isSaveDue;
      isSaveDue = system.startsWith("You summarise");
      if (isSaveDue) return "Summary.";
      if (wasDue) return withSameId("write", { path: "note.txt", content: "x" });
      // Each read differs, or the run would be ended as a loop.
      return withSameId("read", { path: "big", offset: messages.length });
    },
  });
  put(yard.workspace(), "big", "some words here\n".repeat(300));
  yard.user(OWNER).says("go");
  const first = await openRequest(yard);
  await yard.call("approvals.approve", { id: first.id });
  expect(await openRequest(yard)).toMatchObject({ text: first.text, runId: first.runId });
  expect(yard.model.requests.filter(({ lastToolResult }) => lastToolResult?.startsWith("Wrote"))).toHaveLength(1);
});
