import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import type { Audience } from "@switchyard/protocol";
import { describe, expect, test } from "vitest";
import { guest, owner, TestWorkspace } from "../files/workspace.fixture.ts";
import { inShell, RunningCommand } from "./command.ts";
import type { WorkingRoot } from "./root-mounts.ts";
import { type Confinement, probeSandbox, sandboxed } from "./sandbox.ts";

const support = await probeSandbox();

type Options = Partial<Confinement> & { writable?: WorkingRoot["writable"] };

function start(workspace: TestWorkspace, audience: Audience, script: string, options: Options = {}) {
  const root = { path: realpathSync(workspace.root), audience, writable: options.writable ?? "all" };
  const confinement = { root, network: false, binds: [], hidden: [], untrustedEnv: {}, ...options };
  const launch = sandboxed(
    "program" in support ? support.program : "",
    { ...inShell(script, true), env: {} },
    confinement,
  );
  return new RunningCommand(launch, 30, { redact: String, redactDraft: String });
}

async function run(...args: Parameters<typeof start>) {
  const command = start(...args);
  const { summary } = await command.ended;
  return command.output.read().text + summary;
}

const everything = "grep -Rhs text . | sort -u";
const files = {
  "AGENTS.md": "text rules\n",
  "MEMORY.md": "text owner\n",
  "memory/day.md": "text owner's day\n",
  "skills/a/SKILL.md": "text skill\n",
  "people/telegram-2/MEMORY.md": "text guest\n",
  "groups/telegram-2/MEMORY.md": "text group\n",
  "notes/plan.md": "text shared\n",
};

test("a model's variables never reach bubblewrap itself", () => {
  const confinement = { network: false, binds: [], hidden: [], untrustedEnv: { LD_PRELOAD: "own.so" } };
  expect(sandboxed("bwrap", { command: "true", args: [], env: {} }, confinement).env).not.toHaveProperty("LD_PRELOAD");
});

describe.skipIf("problem" in support)("the sandbox", () => {
  test("shows each audience its own part of the workspace", async () => {
    using workspace = new TestWorkspace(files);
    expect(await run(workspace, owner, everything)).toBe(
      "text owner\ntext owner's day\ntext rules\ntext shared\ntext skill\nexited with code 0.",
    );
    for (const writable of ["all", []] as const) {
      expect(await run(workspace, guest, everything, { writable })).toBe(
        "text guest\ntext rules\ntext shared\ntext skill\nexited with code 0.",
      );
    }
  });

  test("keeps a guest's work, and none of it under the owner's names", async () => {
    using workspace = new TestWorkspace({ ...files, "old.txt": "old", "edit.txt": "a", "log.txt": "1" });
    const result = await run(
      workspace,
      guest,
      `echo new > new.txt; mkdir -p made/in; rm old.txt; sed -i s/a/b/ edit.txt; printf 2 >> log.txt
       echo mine > people/telegram-2/USER.md; mv notes/plan.md notes/moved.md
       for name in AGENTS.md SOUL.md MEMORY.md skills/a/SKILL.md people/other; do echo taken > $name; done`,
    );
    expect(result).toContain("SOUL.md was not kept");
    expect(readdirSync(workspace.root).sort().join(" ")).toBe(
      "AGENTS.md MEMORY.md edit.txt groups log.txt made memory new.txt notes people skills",
    );
    expect(readdirSync(workspace.path("people"))).toEqual(["telegram-2"]);
    const changed = ["new.txt", "edit.txt", "log.txt", "people/telegram-2/USER.md", "notes/moved.md"];
    expect(changed.map((name) => workspace.get(name))).toEqual(["new\n", "b", "12", "mine\n", "text shared\n"]);
    for (const name of ["AGENTS.md", "MEMORY.md", "skills/a/SKILL.md"] as const) {
      expect(workspace.get(name)).toBe(files[name]);
    }
  });

  test("shows only the owner the workspace's history and backups of memory", async () => {
    using workspace = new TestWorkspace({ ".git/old": "text history\n", "MEMORY.md~": "text backup\n" });
    expect(await run(workspace, owner, everything)).toBe("text backup\ntext history\nexited with code 0.");
    expect(await run(workspace, guest, `${everything}; mkdir .git`)).toMatch(/^exited with code 0. .git was not kept/);
  });

  test("merges a folder that two of a guest's commands make side by side, and lets one replace a file", async () => {
    using workspace = new TestWorkspace({ was: "a file" });
    const scripts = ["mkdir -p out/in; echo a > out/in/a", "mkdir -p out/in; echo b > out/in/b; rm was; mkdir was"];
    const endings = await Promise.all(scripts.map((script) => run(workspace, guest, script)));
    expect(endings).toEqual(["exited with code 0.", "exited with code 0."]);
    expect([readdirSync(workspace.path("out/in")), readdirSync(workspace.path("was"))]).toEqual([["a", "b"], []]);
  });

  test("follows the owner's links, and none out of the workspace", async () => {
    using workspace = new TestWorkspace({ "CLAUDE.md": "text rules\n", "notes/deep/mine.md": "text owner\n" });
    workspace.put("../workspace-other/outside.md", "text outside\n");
    workspace.link("AGENTS.md", "hop");
    workspace.link("hop", "CLAUDE.md");
    workspace.link("MEMORY.md", "notes/deep/mine.md");
    workspace.link("SOUL.md", "later/soul.md");
    workspace.link("IDENTITY.md", "../workspace-other/outside.md");
    const meddle = "rm AGENTS.md hop; echo x > hop; echo x > CLAUDE.md; mv notes/deep notes/b; mkdir later";
    await run(workspace, guest, meddle);
    expect(await run(workspace, guest, everything)).toBe("text rules\nexited with code 0.");
    expect([readlinkSync(workspace.path("AGENTS.md")), workspace.get("AGENTS.md")]).toEqual(["hop", "text rules\n"]);
    expect([workspace.get("MEMORY.md"), existsSync(workspace.path("later"))]).toEqual(["text owner\n", false]);
  });

  test("hides what the owner saves while a guest's command runs", async () => {
    using workspace = new TestWorkspace({ "MEMORY.md": "old" });
    const command = start(workspace, guest, `echo ready; read -r; ${everything}`);
    await expect.poll(() => command.output.read().text, { timeout: 10_000 }).toBe("ready\n");
    for (const path of ["MEMORY.md", "USER.md"]) await workspace.run("write", { path, content: "text owner" });
    command.write("\n", true);
    await command.ended;
    expect(command.output.read().text).toBe("ready\n");
  });

  test.each([owner, guest])("can make only some paths writable for $id", async (audience) => {
    using workspace = new TestWorkspace({ "a/x": "", "b/x": "", "skills/x": "" });
    const script = "for name in a/x b/x skills/x new; do touch $name 2>/dev/null && echo $name; done; true";
    expect(await run(workspace, audience, script, { writable: ["a", "skills", "../workspace-other"] })).toBe(
      `a/x\n${audience.isOwner ? "skills/x\n" : ""}exited with code 0.`,
    );
  });

  test("has the host's resolver and certificates where it has the network", async () => {
    using workspace = new TestWorkspace();
    const script =
      "getent hosts localhost; cat /etc/resolv.conf /etc/ssl/certs/ca-certificates.crt 2>/dev/null | cksum";
    const onHost = execFileSync("sh", ["-c", script], { encoding: "utf8" });
    expect(await run(workspace, owner, script, { network: true })).toBe(`${onHost}exited with code 0.`);
  });

  test("hides a folder that lies under a mounted one", async () => {
    using workspace = new TestWorkspace({ "../open.txt": "text open\n", "../workspace-other/a": "text hidden\n" });
    const binds = [{ path: workspace.path(".."), isWritable: false }];
    const options = { binds, hidden: [workspace.path("../workspace-other")] };
    expect(await run(workspace, owner, `cd ..; ${everything}`, options)).toBe("text open\nexited with code 0.");
  });
});
