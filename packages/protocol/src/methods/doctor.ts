import * as z from "zod";
import { findingSchema } from "../doctor.ts";
import type { Declarations } from "./declare.ts";

export const doctorMethods = {
  "doctor.run": {
    summary: "Checks the installation as `switchyard doctor` does, apart from the store's integrity.",
    access: "admin",
    params: z.strictObject({ offline: z.boolean().default(false).describe("Asks no model and no channel.") }),
    result: z.object({ findings: z.array(findingSchema).describe("Ordered by area.") }),
  },
} satisfies Declarations;
