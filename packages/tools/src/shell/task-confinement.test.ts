import { existsSync, readdirSync } from "node:fs";
import type { Audience } from "@switchyard/protocol";
import { describe, expect, test } from "vitest";
import { memoryFolder } from "../files/audience.ts";
import { guest, owner, TestWorkspace } from "../files/workspace.fixture.ts";
import { inShell, RunningCommand } from "./command.ts";
import { probeSandbox, sandboxed } from "./sandbox.ts";
import { taskConfinement } from "./task-confinement.ts";

const support = await probeSandbox();

async function run(workspace: TestWorkspace, audience: Audience, script: string) {
  const task = taskConfinement(workspace.context(audience), true);
  const confinement = { ...task, network: false, hidden: [], untrustedEnv: {} };
  const program = "program" in support ? support.program : "";
  const launch = sandboxed(program, { ...inShell(script, false), env: {} }, confinement);
  const command = new RunningCommand(launch, 30, { redact: String, redactDraft: String });
  const { summary } = await command.ended;
  return command.output.read().text + summary;
}

const writeAll = (names: string[]) =>
  `for name in ${names.join(" ")}; do mkdir -p $(dirname $name); printf new > $name; done`;
const changed = (workspace: TestWorkspace, names: string[]) =>
  names.filter((name) => existsSync(workspace.path(name)) && workspace.get(name) === "new");

describe.skipIf("problem" in support).each([owner, guest])("a task's command, for $id", (audience) => {
  test("changes and makes its owned paths, and nothing else", async () => {
    using workspace = new TestWorkspace({ "src/a": "old", "src/b": "old", "docs/a": "old", top: "old" });
    workspace.limits = { ownedPaths: ["src/a", "docs", "made/deep/file", "folder", "alias"] };
    workspace.link("alias", "src");
    const owned = ["docs/a", "docs/new", "made/deep/file", "folder/in/x"];
    const others = ["src/b", "src/new", "alias/b", "made/other", "top", "stray"];
    const result = await run(workspace, audience, `sed -i s/old/new/ src/a; ${writeAll([...owned, ...others])}`);
    expect(changed(workspace, ["src/a", ...owned, ...others])).toEqual(["src/a", ...owned]);
    expect(result).toContain("top: Read-only file system");
    expect(result).toContain("stray was not kept");
    expect(readdirSync(workspace.path("people"))).toEqual([audience.id]);
  });

  test("leaves forbidden paths alone, also missing and linked ones", async () => {
    using workspace = new TestWorkspace({ "src/Keys/a": "old", "src/lock": "old", "real/a": "old" });
    workspace.limits = { forbiddenPaths: ["src/keys", "src/lock", "later/x", "linked"] };
    workspace.link("linked", "real");
    const [free, banned] = [
      ["src/b", "later/y", "top"],
      ["src/Keys/a", "src/lock", "later/x", "linked/a", "real/a"],
    ];
    await run(workspace, audience, `mv src moved; rm linked src/lock; ${writeAll([...free, ...banned])}`);
    expect(changed(workspace, [...free, ...banned])).toEqual(free);
    expect([workspace.get("linked/a"), workspace.get("src/lock")]).toEqual(["old", "old"]);
  });

  test("keeps memory as it is", async () => {
    const memory = ["MEMORY.md", "USER.md", "memory/day.md"].map((name) => memoryFolder(audience) + name);
    using workspace = new TestWorkspace({ [memory[0]!]: "old" });
    workspace.limits = { keepsMemory: true };
    await run(workspace, audience, writeAll([...memory, "free"]));
    expect(changed(workspace, [...memory, "free"])).toEqual(["free"]);
  });

  test("sees only its working folder", async () => {
    const folder = `people/${audience.id}/job`;
    using workspace = new TestWorkspace({ [`${folder}/a`]: "text in\n", b: "text out\n" });
    workspace.limits = { folder, ownedPaths: ["c"] };
    expect(await run(workspace, audience, `grep -rh text ${workspace.root}; ${writeAll(["a", "c"])}`)).toMatch(
      /^text in\n\S+ line/,
    );
    expect(changed(workspace, [`${folder}/a`, `${folder}/c`])).toEqual([`${folder}/c`]);
  });
});
