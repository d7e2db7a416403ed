// Shell commands and the sandbox that they run in.
import { EXEC_MODES, SANDBOX_MODES } from "@switchyard/protocol";
import * as z from "zod";
import { flag, name, names, seconds, section, template, text } from "./fields.ts";

export const execSchema = section({
  mode: z.enum(EXEC_MODES).describe("Default auto: a sandboxed or allowlisted command runs, and any other asks."),
  allowlist: names.describe("Programs with any leading arguments, such as ls or df -h."),
  timeoutSeconds: seconds.describe("The longest that a command may run. Default 1800."),
  env: z.record(text, template("The variable's value.")).describe("Variables for every command."),
  security: z.enum(["deny", "allowlist", "full"]).describe("With ask, the older spelling of mode."),
  ask: z.enum(["off", "on-miss", "always"]).describe("With security, the older spelling of mode."),
  timeoutSec: seconds.describe("The older spelling of timeoutSeconds."),
});
export type ExecSection = z.output<typeof execSchema>;

export const sandboxSchema = section({
  mode: z
    .union([z.enum([...SANDBOX_MODES, "non-main"]), flag])
    .describe("Default auto: wherever bubblewrap works. all refuses a command that cannot be sandboxed."),
  network: flag.describe("Whether sandboxed commands reach the network. Default false."),
  workspaceAccess: z.enum(["rw", "ro", "none"]).describe("What commands may do in the workspace. Default rw."),
  binds: names.describe("Further paths that commands see: /path to read, /path:rw to write too."),
  docker: section({ network: name.describe("Another spelling of network: anything but none allows it.") }),
});
export type SandboxSection = z.output<typeof sandboxSchema>;
