import * as z from "zod";
import { nodeSchema } from "../cluster.ts";
import type { Declarations } from "./declare.ts";

const params = z.strictObject({
  id: z.string().min(1).max(100).optional().describe("By default, the node that is asked."),
});
const result = z.object({ node: nodeSchema, warning: z.string().optional() });

export const nodeMethods = {
  "nodes.list": {
    summary: "The gateways that share the store, the oldest first. On SQLite there are none.",
    access: "read",
    params: z.strictObject({}),
    result: z.array(nodeSchema),
  },
  "nodes.drain": {
    summary: "Makes a node give up its accounts and take no new work. It returns once the node has confirmed.",
    access: "change",
    params,
    result,
  },
  "nodes.resume": {
    summary: "Makes a node that drains serve again.",
    access: "change",
    params,
    result,
  },
} satisfies Declarations;
