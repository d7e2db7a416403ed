import { once } from "node:events";
import { SOCKET_PATH } from "@switchyard/protocol";
import { type ConfigEdit, eventually, gate, startAcpAgent, startYard, type Yard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { acquainted, moveWork, nodeOf } from "./nodes.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { answer, asked, isWake, said, useTool } from "./scripts.ts";
import { commandRuns, exec, idIn, isRunning, sleeper } from "./shell.fixture.ts";

const get = (yard: Yard, path: string) =>
  fetch(yard.gateway.url + path, { headers: { authorization: `Bearer ${yard.gateway.token}` } });

async function connect(yard: Yard, auth: { code: string } | { token: string }) {
  const socket = new WebSocket(new URL(SOCKET_PATH, yard.gateway.url.replace(/^http/, "ws")));
  await once(socket, "open");
  const closed = new Promise((resolve) => socket.on("close", resolve));
  socket.send(JSON.stringify({ type: "req", id: "1", method: "connect", params: { auth } }));
  const [data] = await once(socket, "message");
  return { ...JSON.parse(String(data)), closed };
}

test("on SQLite there are no nodes, and a drain says what to do instead", async () => {
  await using yard = await startYard({ store: "sqlite" });
  expect(await yard.call("nodes.list", {})).toEqual([]);
  expect(await yard.cli("nodes", "drain")).toMatchObject({ code: 2, stderr: expect.stringContaining("Just stop it") });
  await eventually("readiness", async () => (await get(yard, "/readyz")).ok);
});

describe.skipIf(!process.env.TEST_POSTGRES_URL)("two nodes", () => {
  test("a rolling restart under traffic loses and repeats nothing, and interrupts no run", async () => {
    const slow = gate();
    await using first = await startYard({
      store: "postgres",
      script: async (request) => (said(request) === "slow" && (await slow.opened), answer(request)),
    });
    first.user(9).says("slow");
    await asked(first);
    const second = await first.addNode();
    await acquainted(first, second);
    const { id } = await nodeOf(first);
    expect(await second.call("runs.list", {})).toMatchObject([{ status: "running", node: id }]);

    let isOver = false;
    const traffic = [1, 2, 3].map(async (userId) => {
      const expected: string[] = [];
      // oxlint-disable-next-line no-unmodified-loop-condition -- the restart ends it
      while (!isOver) {
        const text = `${userId}-${expected.length}.`;
        expected.push(`re: ${text}`);
        first.user(userId).says(text);
        await first.user(userId).sees(`re: ${text}`);
      }
      return { userId, expected };
    });

    const impatient = await second.cli("nodes", "drain", id, "--wait", "--timeout", "1");
    expect(impatient).toMatchObject({ code: 1, stderr: expect.stringMatching(/still has \d+ jobs?, and goes on/) });
    expect([(await get(first, "/readyz")).status, (await get(second, "/readyz")).status]).toEqual([503, 200]);
    slow.open();
    for (const yard of [first, second]) {
      expect(await yard.cli("nodes", "drain", "--wait")).toMatchObject({
        code: 0,
        stdout: expect.stringContaining("is drained"),
        stderr: expect.not.stringContaining("Warning"),
      });
      await yard.restart();
    }
    isOver = true;
    const chats = await Promise.all(traffic);
    await first.idle();

    for (const { userId, expected } of chats) expect(first.user(userId).received()).toEqual(expected);
    expect(first.user(9).received()).toEqual(["re: slow"]);
    expect(first.model.requests).toHaveLength(chats.flatMap(({ expected }) => expected).length + 1);
    expect((await second.call("audit.list", {})).filter(({ action }) => action === "nodes.drain")).toHaveLength(3);
  }, 60_000);

  test("any node shows the cluster, and takes a webhook, a sign-in link or a completion", async () => {
    const slow = gate();
    await using holder = await startYard({
      store: "postgres",
      script: async (request) => (said(request) === "slow" && (await slow.opened), answer(request)),
      config: (config) =>
        Object.assign(config.channels.telegram, {
          webhookUrl: "https://yard.example/tg",
          webhookSecret: "hook-secret",
        }),
    });
    await eventually("the webhook", () => holder.bot.webhookUrl);
    const other = await holder.addNode();
    await acquainted(holder, other);
    const { id } = await nodeOf(holder);
    const post = async (secret: string, path = "/tg") => {
      const headers = { "x-telegram-bot-api-secret-token": secret };
      return (await fetch(other.gateway.url + path, { method: "POST", headers, body: "{}" })).status;
    };

    await eventually("the account to be reported", async () => (await post("wrong")) === 401);
    expect(await post("hook-secret", "/elsewhere")).toBe(404);
    holder.bot.webhook.upstream = () => other.gateway.url;
    holder.user(1).says("relayed");
    await holder.user(1).sees("re: relayed");
    expect((await other.cli("status")).stdout).toMatch(new RegExp(`Nodes[^]*${id} +serving.*telegram/default`));
    const metrics = await (await get(other, "/metrics")).text();
    expect(metrics).toContain('switchyard_nodes{state="serving"} 2');
    expect(metrics).toContain(`switchyard_node_accounts{node="${id}"} 1`);

    const code = (await holder.call("signin.create", {})).url.split("#signin=")[1]!;
    const browser = await connect(other, { code });
    const again = [await connect(holder, { code }), await connect(other, { code })];
    expect([browser, ...again].map(({ ok }) => ok)).toEqual([true, false, false]);
    await holder.call("signin.revoke", { id: browser.payload.sessionId });
    await browser.closed;
    expect((await connect(other, { token: browser.payload.sessionToken })).ok).toBe(false);

    const complete = async ({ gateway }: Yard, content: string) => {
      const response = await fetch(`${gateway.url}/v1/chat/completions`, {
        method: "POST",
        headers: { authorization: `Bearer ${gateway.token}` },
        body: JSON.stringify({ model: "switchyard", user: "ada", messages: [{ role: "user", content }] }),
      });
      return response.text();
    };
    const completions = Promise.all([complete(holder, "slow"), complete(other, "quick")]);
    await asked(holder, (request) => said(request) === "slow");
    slow.open();
    expect(await completions).toEqual([expect.stringContaining('"re: slow"'), expect.stringContaining('"re: quick"')]);

    await expect(other.call("nodes.drain", { id: "gone" })).rejects.toThrow(`The nodes are: ${id}`);
    expect((await other.call("nodes.drain", {})).warning).toBeUndefined();
    expect(await other.call("nodes.drain", { id })).toMatchObject({
      node: { isDraining: true },
      warning: expect.stringContaining("No node is serving"),
    });
    await eventually("the webhook to be put off", async () => (await post("hook-secret")) === 503);
    expect((await other.cli("logs", id)).stdout).toContain(`[${id}] Draining`);
  });

  test("a background command is reached from another node, and is lost only with its own", async () => {
    const config: ConfigEdit = (config) => {
      Object.assign(config, { tools: { exec: { mode: "full" } } });
      Object.assign(config.agents.defaults, { sandbox: { mode: "off" } });
    };
    await using home = await startYard({ store: "postgres", config });
    const manage = (action: string, sessionId?: string, args = {}, userId = 1) =>
      useTool(home, userId, "process", { action, sessionId, ...args });
    const sleeps = [sleeper(), sleeper(), sleeper()] as const;
    const ids: string[] = [];
    for (const command of sleeps) ids.push(idIn(await exec(home, command, { background: true })));
    const [killed, cancelled, lost] = ids;
    // This turn is under way when its node drains, so the other node has to watch its command.
    const [begun, moved] = [gate(), gate()];
    const starting = exec(home, "echo ready; cat", { background: true });
    const { script } = home.model;
    home.model.script = async (request) => {
      if (request.lastToolResult === undefined) {
        begun.open();
        await moved.opened;
      }
      return script(request);
    };
    await begun.opened;
    const away = await home.addNode();
    await moveWork(home, away);
    moved.open();
    const cat = idIn(await starting);
    expect(await nodeOf(home)).toMatchObject({ commands: 4 });

    expect((await manage("list")).match(/is still running/g)).toHaveLength(4);
    expect(await manage("poll", cat, {}, 2)).toContain("No background command here");
    expect(await manage("poll", cat)).toBe("ready\n[The command is still running.]");
    expect(await manage("kill", killed)).toContain("[The command was");
    await away.call("runs.cancel", { id: cancelled! });
    await eventually("two sleepers to end", () => !isRunning(sleeps[0]) && !isRunning(sleeps[1]));
    expect(await manage("write", cat, { data: "hello\n", eof: true })).toContain("Sent 6 bytes");
    expect(await manage("poll", cat, { timeout: 10_000 })).toBe("hello\n[The command exited with code 0.]");
    expect((await commandRuns(away)).find(({ id }) => id === lost)).toMatchObject({
      status: "running",
      node: (await nodeOf(home)).id,
    });

    await home.stop();
    await asked(home, (request) => isWake(request) && request.lastUserText.includes("ended by a restart"));
    expect((await commandRuns(away)).map(({ status }) => status)).toEqual([
      "succeeded",
      "failed",
      "cancelled",
      "cancelled",
    ]);
  }, 60_000);

  test("a harness's session moves with its turns, and a prompt that waits goes on where it is", async () => {
    await using agent = await startAcpAgent(async ({ said: words, ask }) =>
      words === "deploy"
        ? `chosen: ${await ask({ toolCallId: "d", title: "Deploy", kind: "execute" })}`
        : `did: ${words}`,
    );
    await using first = await startYard({
      store: "postgres",
      config(config, yard) {
        // A harness's session is for one folder, so both nodes must know it by the same path.
        Object.assign(config.agents.defaults, { workspace: yard.workspace() });
        config.commands = { ownerAllowFrom: ["telegram:1"] };
        config.acp = { harnesses: { coder: agent.launch }, allowedAgents: ["coder"] };
        config.agents.list = [{ id: "main", default: true, runtime: { type: "acp", acp: { agent: "coder" } } }];
      },
    });
    const second = await first.addNode();
    await acquainted(first, second);
    const owner = first.user(1);
    for (const [text, from, to] of [
      ["one", second, first],
      ["two", first, second],
    ] as const) {
      await moveWork(from, to);
      owner.says(text);
      await owner.sees(`did: ${text}`);
    }
    await moveWork(second, first);
    owner.says("deploy");
    const approval = await openRequest(first);
    expect(new Set(agent.prompts.map(({ sessionId }) => sessionId)).size).toBe(1);
    expect(new Set(agent.prompts.map(({ program }) => program.pid)).size).toBe(3);

    await second.call("nodes.resume", {});
    await eventually("both to serve", async () =>
      (await second.call("nodes.list", {})).every((node) => !node.isDraining),
    );
    await second.call("approvals.approve", { id: approval.id });
    await owner.sees(/chosen: .*allow/);
    expect(agent.prompts).toHaveLength(3);
  }, 60_000);
});
