// What a check of the installation finds.
import * as z from "zod";

/** In the order of a report, each with its heading. */
export const DOCTOR_AREAS = {
  configuration: "Configuration",
  files: "Files",
  store: "Store",
  disk: "Disk",
  models: "Models",
  channels: "Channels",
  sandbox: "Sandbox",
  security: "Risky settings",
} as const;
export type DoctorArea = keyof typeof DOCTOR_AREAS;

/** What was seen, and for anything amiss, what to do about it. */
export type Verdict =
  | { level: "ok" | "skipped"; message: string; remedy?: undefined }
  | { level: "warning" | "error"; message: string; remedy: string };

export const findingSchema = z.object({
  area: z.enum(Object.keys(DOCTOR_AREAS) as DoctorArea[]),
  subject: z.string().describe("The file, model, account or setting."),
  level: z.enum(["ok", "skipped", "warning", "error"]),
  message: z.string(),
  remedy: z.string().optional().describe("Every warning and error has one."),
});
export type Finding = { area: DoctorArea; subject: string } & Verdict;
