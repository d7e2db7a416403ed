import { CalendarClock } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/schedules",
  title: "Schedules",
  icon: CalendarClock,
  group: "Orchestrate",
  order: 33,
  page: () => import("./page.tsx"),
};
