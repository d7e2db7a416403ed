import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { put } from "./home.fixture.ts";
import { openRequest } from "./people.fixture.ts";
import { call } from "./scripts.ts";
import { childrenDo, delegate, hasSandbox, sh } from "./tasks.fixture.ts";

const MEMORY = "people/telegram-1/MEMORY.md";

test.skipIf(!hasSandbox)("a task's contract holds for its file tools and its commands", async () => {
  await using server = createServer((_request, response) => response.end("reached")).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fetchIt = sh(`node -e 'fetch("${url}").then((r) => r.text(), (e) => e.cause.code).then(console.log)'`);
  await using yard = await startYard({
    config: (config) => Object.assign(config.agents.defaults, { sandbox: { network: true } }),
    script: childrenDo({
      owner: [
        call("write", { path: "src/a.ts", content: "new" }),
        call("write", { path: "docs/keep.md", content: "new" }),
        sh("mkdir out; for name in src/a.ts docs/keep.md docs/new.md out/made; do printf new > $name; done"),
        fetchIt,
      ],
      leaf: [call("write", { path: MEMORY, content: "new" }), sh(`printf new > ${MEMORY}`), fetchIt],
    }),
  });
  const untouched = ["src/a.ts", "docs/keep.md", MEMORY];
  for (const path of untouched) put(yard.workspace(), path, "old");
  put(yard.workspace(), "people/.switchyard-draft-left/file", "by a crash");

  const contract = { ownedPaths: ["docs/", "out"], forbidden: ["docs/keep.md", "network"] };
  const [owner, leaf] = await delegate(yard, { tasks: [{ goal: "owner", ...contract }, { goal: "leaf" }] });
  expect(owner!.summary).toMatch(
    /owns only: docs, out[^]*forbids changes to docs\/keep.md[^]*Read-only[^]*ECONNREFUSED/,
  );
  expect(leaf!.summary).toMatch(/may not change memory[^]*Read-only[^]*reached/);
  const read = (path: string) => readFileSync(join(yard.workspace(), path), "utf8");
  expect([...untouched, "docs/new.md", "out/made"].map(read)).toEqual(["old", "old", "old", "new", "new"]);
  expect(existsSync(join(yard.workspace(), "people/.switchyard-draft-left"))).toBe(false);
});

test("without a sandbox a contract makes a command ask, even in mode full and on the allowlist", async () => {
  await using yard = await startYard({
    config: (config) => {
      Object.assign(config, { tools: { exec: { mode: "full", allowlist: ["echo"] } } });
      Object.assign(config.agents.defaults, { sandbox: { mode: "off" } });
    },
    script: childrenDo({ bound: [sh("echo bound")], free: [sh("echo free")] }),
  });
  const results = delegate(yard, { tasks: [{ goal: "bound", ownedPaths: ["docs"] }, { goal: "free" }] });
  const request = await openRequest(yard);
  expect(request.text).toMatch(/contract .* cannot be enforced[^]*echo bound/);
  await yard.call("approvals.approve", { id: request.id });
  expect((await results).map(({ summary }) => summary!.split("\n")[0])).toEqual(["bound", "free"]);
});
