import { readFileSync, rmSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { guest, TestWorkspace } from "../files/workspace.fixture.ts";
import { SkillCatalog } from "./catalog.ts";
import { parseSkill } from "./front-matter.ts";
import { skillTool } from "./tool.ts";
import { skillsSection } from "./wording.ts";

const skill = (description: string, more = "") => `---\ndescription: ${description}\n${more}---\nDo it well.\n`;

function setUp(files: Record<string, string | Buffer>, only?: string[]) {
  const workspace = new TestWorkspace(files);
  onTestFinished(() => workspace[Symbol.dispose]());
  const catalog = new SkillCatalog();
  const scan = () =>
    catalog.of({ workspace: workspace.root, skills: { folders: [workspace.path("../shared")], only } });
  const context = { workspace: workspace.root, audience: guest, signal: new AbortController().signal };
  return {
    workspace,
    scan,
    listed: () => scan().skills.map(({ name, description }) => `${name}: ${description}`),
    open: (args) => skillTool(() => scan().skills).run(args, context),
  };
}

describe("front matter", () => {
  const clean = "---\nname: tea\ndescription: Brew tea. Use when: thirsty\n---\nBoil.\nPour.\n";
  const described = (written: string) => clean.replace("Brew tea. Use when: thirsty", written);

  test.each([
    ["an unquoted colon", clean],
    ["a byte order mark", `\uFEFF${clean}`],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le")],
    ["blank lines and trailing spaces", `\n${clean.replaceAll("---", "--- ")}`],
    ["capitals and comments", clean.replace("name: tea", "# Mine\nName: tea # short")],
    ["quotes", described('"Brew tea. Use when: thirsty" # why')],
    ["a folded block", described(">-\n  Brew tea.\n  Use when: thirsty")],
    ["a block indented by tabs", described("|\n\tBrew tea.\n\tUse when: thirsty")],
    ["a wrapped line", described("\n  Brew tea.\n  Use when: thirsty")],
    ["metadata", described('Brew tea. Use when: thirsty\nmetadata:\n  name: other\n  x: { "a": [1 }')],
  ])("reads the same with %s", (_how, content) => {
    expect(parseSkill(Buffer.from(content))).toEqual({
      name: "tea",
      description: "Brew tea. Use when: thirsty",
      isForModel: true,
      isForUsers: true,
      instructions: "Boil.\nPour.",
    });
  });

  test.each(['"Tea" and C# #1', "[beta] {x} & *y", "> 5 cups: stop"])("keeps the text %s", (description) => {
    expect(parseSkill(Buffer.from(skill(description))).description).toBe(description);
  });

  test("reads the example", () => {
    const example = readFileSync(new URL("../../../../config/skills/meeting-notes/SKILL.md", import.meta.url));
    expect(parseSkill(example).name).toBe("meeting-notes");
  });
});

describe("the catalog", () => {
  const files = {
    "skills/Green Tea/skill.MD": skill("Own"),
    "skills/README.md": "About these",
    "skills/.git/HEAD": "",
    "../shared/a/SKILL.md": skill("Outranked", "name: green-tea\n"),
    "../shared/coffee/SKILL.md": skill("Shared"),
  };

  test("ranks the workspace first, and keeps to an agent's list", () => {
    expect(setUp(files).listed()).toEqual(["green-tea: Own", "coffee: Shared"]);
    expect(setUp(files).scan().problems).toEqual([]);
    expect(setUp(files, ["Coffee", "cocoa"]).scan()).toMatchObject({
      skills: [{ name: "coffee" }],
      missing: ["cocoa"],
    });
  });

  test("reads an unchanged skill once, and sees every change", () => {
    const { workspace, scan, listed } = setUp(files);
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    onTestFinished(() => clock.mockRestore());
    expect(scan().skills[0]).toBe(scan().skills[0]);
    workspace.put("skills/Green Tea/skill.MD", skill("Edited"));
    expect(listed()).toEqual(["green-tea: Edited", "coffee: Shared"]);

    clock.mockRestore();
    workspace.put("skills/new/SKILL.md", skill("New"));
    rmSync(workspace.path("../shared/coffee"), { recursive: true });
    expect(listed()).toEqual(["green-tea: Edited", "new: New"]);
  });

  test("names each broken skill with a remedy, and keeps the rest", () => {
    const { workspace, scan, listed } = setUp({
      "skills/a-bare/SKILL.md": "# Just text",
      "skills/b-blank/SKILL.md": skill(""),
      "skills/c-empty/notes.md": "",
      "skills/d-flag/SKILL.md": skill("x", "disable-model-invocation: maybe\n"),
      "skills/e-huge/SKILL.md": skill("x".repeat(200_000)),
      "skills/good/SKILL.md": skill("Good"),
      "skills/twin/SKILL.md": skill("x", "name: good\n"),
      "../elsewhere/SKILL.md": skill("Outside"),
      "people/telegram-9/SKILL.md": skill("Private"),
    });
    workspace.link("skills/f-out", "../../elsewhere");
    workspace.link("skills/g-private", "../people/telegram-9");
    workspace.link("skills/h-dangling", "nowhere");

    expect(listed()).toEqual(["good: Good"]);
    expect(scan().problems.map(({ path, reason }) => `${path} ${reason}`)).toEqual(
      [
        /a-bare\/SKILL.md .*no front matter/,
        /b-blank.*no description/,
        /c-empty .*no SKILL.md/,
        /d-flag.*true nor false/,
        /e-huge.*128 KB/,
        /f-out.*extraDirs/,
        /g-private.*private/,
        /h-dangling.*link/,
        /twin.*same name/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

test("the prompt lists what a run can open, and says how many it leaves out", async () => {
  const many = Array.from({ length: 30 }, (_, at) => [`../shared/s${at + 10}/SKILL.md`, skill("x".repeat(500))]);
  const { scan, open } = setUp({
    ...Object.fromEntries(many),
    "skills/own/SKILL.md": skill("Own"),
    "skills/hidden/SKILL.md": skill("Hidden", "disable-model-invocation: yes\n"),
  });
  const { skills } = scan();

  expect(skillsSection(skills, ["read", "skill"])).toMatch(/it\.\n- own \(skills\/own\/SKILL.md\): Own\n.*\[19 more/s);
  expect(skillsSection(skills, ["read"])).toMatch(/: Own$/);
  expect(skillsSection(skills, ["exec"])).toBeUndefined();
  expect((await open({})).split("\n")).toHaveLength(31);
});

test("the tool opens a skill's own files and nothing else", async () => {
  const { workspace, open } = setUp({
    "MEMORY.md": "The owner's",
    "skills/own/SKILL.md": skill("Own"),
    "../shared/tea/SKILL.md": skill("Tea"),
    "../shared/tea/ref/kinds.md": "Green",
    "../shared/deploy/SKILL.md": skill("Deploy", "disable-model-invocation: true\n"),
    "../shared/deploy/hosts.txt": "alpha",
  });
  workspace.link("../shared/tea/out", "../../workspace-other");
  workspace.link("skills/own/memory", "../../MEMORY.md");

  expect(await open({ name: "own" })).toContain("Do it well.");
  expect(await open({ name: "Tea" })).toContain("Do it well.");
  expect(await open({ name: "tea", file: "ref/kinds.md" })).toBe("Green");
  expect(await open({ name: "tea", file: "." })).toContain("ref/");
  expect(await open({ name: "deploy", file: "hosts.txt" })).toBe("alpha");
  await expect(open({ name: "deploy", file: "./SKILL.md" })).rejects.toThrow("Only a person");
  await expect(open({ name: "own", file: "memory" })).rejects.toThrow("outside the skill's folder");
  for (const file of ["../deploy/SKILL.md", "out/secret.txt", workspace.path("MEMORY.md")]) {
    await expect(open({ name: "tea", file })).rejects.toThrow("outside the skill's folder");
  }
});
