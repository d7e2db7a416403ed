import { Gauge } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/",
  title: "Overview",
  icon: Gauge,
  group: "Operate",
  order: 10,
  page: () => import("./page.tsx"),
};
