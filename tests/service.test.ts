// The service managers are stand-ins that record their calls, and they are all that is on the PATH.
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { scratchFolder, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { PROGRAM } from "./cli.fixture.ts";

const read = (file: string) => readFileSync(file, "utf8");

async function homeWithManager(folder: string, program: string, script: string) {
  const yard = await startYard({ config: false, start: false });
  const bin = join(folder, "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, program), `#!/bin/sh\necho "$@" >> "$HOME/calls"\n${script}\n`, { mode: 0o755 });
  Object.assign(yard.env, { HOME: folder, XDG_CONFIG_HOME: "", PATH: bin });
  return yard;
}

test("a systemd unit is installed without secrets, reported on and removed", async () => {
  using folder = scratchFolder();
  const shown = "ActiveState=failed\\nSubState=failed\\nMainPID=0\\nExecMainStatus=78\\n";
  await using yard = await homeWithManager(folder.path, "systemctl", `printf '${shown}'`);
  const service = (verb: string) => yard.cli("service", verb, "--manager", "systemd");
  const unit = folder.file(".config/systemd/user/switchyard.service");
  yard.env.TELEGRAM_BOT_TOKEN = "1:only-in-the-shell";

  writeFileSync(yard.configFile, "channels: { telegram: { enabled: true } }\n");
  expect(await service("install")).toMatchObject({ code: 78, stderr: expect.stringContaining("not from your shell") });
  expect(existsSync(unit)).toBe(false);

  writeFileSync(yard.configFile, "channels: { telegram: { enabled: auto } }\n");
  expect(await service("install")).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/will not see TELEGRAM_BOT_TOKEN[^]*enable-linger/),
  });
  expect(read(unit)).toContain(`ExecStart="${process.execPath}" "${realpathSync(PROGRAM)}" start`);
  expect(read(unit)).not.toContain("only-in-the-shell");

  expect(await service("status")).toMatchObject({ code: 1, stderr: expect.stringContaining("bad configuration") });
  expect((await service("uninstall")).code).toBe(0);
  expect(existsSync(unit)).toBe(false);
  expect(
    read(folder.file("calls"))
      .match(/(?<=^--user )\S+/gm)
      ?.join(" "),
  ).toBe("daemon-reload enable restart show disable daemon-reload");

  writeFileSync(unit, "[Service]\n");
  expect(await service("install")).toMatchObject({ code: 1, stderr: expect.stringContaining("was not written by") });
  expect(read(unit)).toBe("[Service]\n");
});

test("launchd gets a plist, under which a bad configuration ends the gateway for good", async () => {
  using folder = scratchFolder();
  const script = `case $1 in
    bootstrap) echo loaded > "$HOME/state" ;;
    bootout) : > "$HOME/state" ;;
    print) [ -s "$HOME/state" ] && printf '\\tstate = running\\n\\tpid = 42\\n' ;;
  esac`;
  await using yard = await homeWithManager(folder.path, "launchctl", script);
  const service = async (verb: string) =>
    JSON.parse((await yard.cli("service", verb, "--manager", "launchd", "--json")).stdout);

  const { file } = await service("install");
  expect(read(folder.file("calls"))).toContain(`bootstrap gui/${userInfo().uid} ${file}`);
  expect(read(file)).toContain("<key>SWITCHYARD_SUPERVISOR</key> <string>launchd</string>");
  expect(await service("status")).toMatchObject({ isRunning: true, pid: 42 });
  expect(await service("uninstall")).toEqual({ file, removed: true });
  expect(read(folder.file("state"))).toBe("");

  writeFileSync(yard.configFile, "gateway: { port: many }\n");
  yard.env.SWITCHYARD_SUPERVISOR = "launchd";
  expect(await yard.cli("start")).toMatchObject({ code: 0, stderr: expect.stringContaining("gateway.port") });
});
