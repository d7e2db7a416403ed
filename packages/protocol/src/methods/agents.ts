import * as z from "zod";
import { peerSchema, routeInputSchema } from "../conversation.ts";
import { identifier } from "../identifier.ts";
import { type Declarations, offsetPage } from "./declare.ts";

export const MAX_EDITED_FILE_CHARS = 1_000_000;

const place = { agentId: identifier, path: z.string().max(4096).describe("In the agent's workspace.") };

export const agentMethods = {
  "agents.list": {
    summary: "The agents, in the configuration's order.",
    access: "read",
    params: z.strictObject(offsetPage),
    result: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        description: z.string(),
        isDefault: z.boolean(),
        models: z.array(z.string()).describe("The primary, then the fallbacks."),
        tools: z.array(z.string()).describe("What a turn has, before any rules for its sender."),
        workspace: z.string(),
        timeZone: z.string().optional(),
      }),
    ),
  },
  "files.list": {
    summary: "A folder of an agent's workspace, folders first.",
    access: "read",
    params: z.strictObject({ ...place, path: place.path.default(""), ...offsetPage }),
    result: z.array(
      z.object({ name: z.string(), path: z.string(), isFolder: z.boolean(), size: z.number(), changedAt: z.number() }),
    ),
  },
  "files.get": {
    summary: "A workspace file of up to 10 MB: as `text` if it is text, else as `base64`.",
    access: "read",
    params: z.strictObject(place),
    result: z.object({
      path: z.string(),
      mediaType: z.string(),
      version: z.string(),
      text: z.string().optional(),
      base64: z.string().optional(),
    }),
  },
  "files.set": {
    summary: "Saves a workspace file, unless it has changed since `baseVersion`. Without one, the file must be new.",
    access: "change",
    unaudited: ["text"],
    params: z.strictObject({
      ...place,
      text: z.string().max(MAX_EDITED_FILE_CHARS),
      baseVersion: identifier.optional(),
    }),
    result: z.object({ version: z.string() }),
  },
  "bindings.list": {
    summary: "The bindings, in the configuration's order.",
    access: "read",
    params: z.strictObject(offsetPage),
    result: z.array(
      z.object({
        index: z.number(),
        agentId: z.string(),
        match: z.object({
          channel: z.string(),
          accountId: z.string().optional(),
          peer: peerSchema.optional(),
          guildId: z.string().optional(),
          teamId: z.string().optional(),
          roles: z.array(z.string()).optional(),
        }),
      }),
    ),
  },
  "route.explain": {
    summary: "Which agent a message would reach, and why each binding won or lost. The winner comes first.",
    access: "read",
    params: z.strictObject({ ...routeInputSchema.shape, ...offsetPage }),
    result: z.object({
      agentId: z.string(),
      matchedBy: z.string(),
      sessionKey: z.string(),
      bindings: z.array(
        z.object({
          index: z.number(),
          agentId: z.string(),
          outcome: z.enum(["won", "outranked", "no-match"]),
          reason: z.string(),
        }),
      ),
    }),
  },
} satisfies Declarations;
