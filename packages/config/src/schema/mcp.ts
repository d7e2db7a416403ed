// Servers that add tools through the Model Context Protocol.
import * as z from "zod";
import { flag, name, names, seconds, section, template, text } from "./fields.ts";

const transport = z.enum(["stdio", "streamable-http", "http", "sse"]);

const server = section({
  enabled: flag.describe("Default true."),
  command: template("The program to start."),
  args: z.array(template("One argument.")).describe("The program's arguments."),
  env: z.record(text, template("The variable's value.")).describe("Variables for the program."),
  cwd: name.describe("The folder that the program starts in."),
  url: template("In place of command: the address of a running server."),
  transport: transport.describe("With url: streamable-http, the default, or sse."),
  type: transport.describe("Another spelling of transport."),
  headers: z.record(text, template("The header's value.")).describe("Sent with every request to url."),
  toolFilter: section({
    include: names.describe("Only these of the server's tools. Takes *."),
    exclude: names.describe("Never these of the server's tools. Takes *."),
  }),
  timeoutSeconds: seconds.describe("For one call. Default 120."),
});
export type ServerSection = z.output<typeof server>;

const sharedServer = server.extend({ agents: names.optional().describe("The agents that have it. Default all.") });

const BY_NAME = "By name. Their tools are called <name>__<tool>.";

export const ownMcpSchema = section({ servers: z.record(text, server).describe(BY_NAME) });
export const sharedMcpSchema = section({ servers: z.record(text, sharedServer).describe(BY_NAME) });
