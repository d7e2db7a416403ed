import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeGatewayAddress } from "@switchyard/config";
import { expect, onTestFinished, test } from "vitest";
import { nextSteps } from "./outcome.ts";

test("the address that a killed gateway left behind is not taken for a running one", () => {
  const home = mkdtempSync(join(tmpdir(), "switchyard-init-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const adviceWith = (pid: number) => {
    writeGatewayAddress(home, { pid, url: "http://127.0.0.1:1", token: "token" });
    return nextSteps(home, { channels: [] })[0];
  };

  expect(adviceWith(process.pid)).toContain("A running gateway");
  expect(adviceWith(spawnSync(process.execPath, ["--version"]).pid)).toContain("Start it");
});
