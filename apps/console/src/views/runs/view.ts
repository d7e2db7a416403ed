import { Waypoints } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/runs",
  title: "Runs",
  icon: Waypoints,
  group: "Operate",
  order: 30,
  page: () => import("./page.tsx"),
};
