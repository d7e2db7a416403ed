// Outside programs that speak the Agent Client Protocol.
import * as z from "zod";
import { flag, name, names, section, template, text } from "./fields.ts";

const harness = section({
  command: template("The program to start. A built-in entry has one already."),
  args: z.array(template("One argument.")).describe("The program's arguments."),
  env: z.record(text, template("The variable's value.")).describe("Variables for the program."),
});

export const acpSchema = section({
  enabled: flag.describe("false: no harness may be started. Default true."),
  harnesses: z.record(text, harness).describe("By name. Built in: claude, codex, gemini and opencode."),
  allowedAgents: names.describe("The harnesses that agents may start as children. Default none."),
  defaultAgent: name.describe("The harness that serves where none is named."),
});
export type AcpSection = z.output<typeof acpSchema>;

export const runtimeSchema = section({
  type: z.enum(["embedded", "acp"]).describe("acp: a harness works in place of the model. Default embedded."),
  acp: section({
    agent: name.describe("The harness. Default: acp.defaultAgent."),
    cwd: name.describe("Its folder, within the workspace. Default: the workspace."),
  }),
});
