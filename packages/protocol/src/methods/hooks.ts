import * as z from "zod";
import { hookCallSchema } from "../hooks.ts";
import { identifier } from "../identifier.ts";
import { type Declarations, numberedPage } from "./declare.ts";

export const hookMethods = {
  "hooks.list": {
    summary: "The webhooks that can be called, in the order in which they are tried. None while hooks are off.",
    access: "read",
    params: z.strictObject({}),
    result: z.array(
      z.object({
        name: z.string(),
        auth: z.enum(["token", "signature"]),
        filter: z.array(z.string()).describe("Each as `field = value`."),
        action: z.string().describe("What a call starts, in words."),
        target: z.string().describe("Who gets the answer, in words."),
      }),
    ),
  },
  "hooks.calls": {
    summary: "The calls that webhooks have accepted, newest first.",
    access: "read",
    params: z.strictObject({ hook: identifier.optional(), ...numberedPage }),
    result: z.array(hookCallSchema),
  },
} as const satisfies Declarations;
