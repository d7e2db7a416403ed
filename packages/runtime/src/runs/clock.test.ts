import { expect, onTestFinished, test, vi } from "vitest";
import { Clock } from "./clock.ts";

const winterNight = Date.parse("2026-01-01T23:30:00Z");

test.each([
  [winterNight, "Europe/Berlin", "Fri 2026-01-02 00:30 Europe/Berlin"],
  [Date.parse("2026-07-01T23:30:00Z"), "Europe/Berlin", "Thu 2026-07-02 01:30 Europe/Berlin"],
  [winterNight, "America/St_Johns", "Thu 2026-01-01 20:00 America/St_Johns"],
  [winterNight, "UTC", "Thu 2026-01-01 23:30 UTC"],
])("%i in %s reads %s", (time, zone, shown) => {
  expect(new Clock().format(time, zone)).toBe(shown);
});

test("without a zone it is the host's clock", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("TZ", "Asia/Kolkata");
  expect(new Clock().format(winterNight, undefined)).toBe("Fri 2026-01-02 05:00 UTC+05:30");
});
