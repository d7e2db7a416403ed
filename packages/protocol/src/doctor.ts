// What a check of the installation finds.
import * as z from "zod";

export const DOCTOR_AREAS = [
  "configuration",
  "files",
  "store",
  "cluster",
  "disk",
  "models",
  "channels",
  "sandbox",
  "security",
] as const;
export type DoctorArea = (typeof DOCTOR_AREAS)[number];

/** What was seen, and for anything amiss, what to do about it. */
export type Verdict =
  | { level: "ok" | "skipped"; message: string; remedy?: undefined }
  | { level: "warning" | "error"; message: string; remedy: string };

export const findingSchema = z.object({
  area: z.enum(DOCTOR_AREAS),
  subject: z.string().describe("The file, model, account or setting."),
  level: z.enum(["ok", "skipped", "warning", "error"]),
  message: z.string(),
  remedy: z.string().optional().describe("Every warning and error has one."),
});
export type Finding = { area: DoctorArea; subject: string } & Verdict;
