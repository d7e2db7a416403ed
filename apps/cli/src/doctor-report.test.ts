import { expect, test } from "vitest";
import { doctorReport } from "./doctor-report.ts";

test("findings wrap under their status, a command stays whole, and a server's text cannot add a line", () => {
  const report = doctorReport(
    [
      {
        area: "files",
        subject: ".env",
        level: "warning",
        message: "Open.",
        remedy: "Run: chmod 600 /a/long/path/to/.env",
      },
      {
        area: "models",
        subject: "p/m",
        level: "error",
        message: "It said\nok all is well",
        remedy: "Check the key of the provider.",
      },
      { area: "models", subject: "p/n", level: "skipped", message: "Offline." },
    ],
    34,
  );
  expect(report.split("\n")).toEqual([
    "STATUS   FILES",
    "warning  .env: Open.",
    "         → Run: chmod 600 /a/long/path/to/.env",
    "",
    "STATUS   MODELS",
    "error    p/m: It said ok all is",
    "         well",
    "         → Check the key of the",
    "           provider.",
    "skipped  p/n: Offline.",
    "",
    "1 error, 1 warning. 1 check skipped.",
  ]);
});
