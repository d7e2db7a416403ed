import { ChartColumn } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/usage",
  title: "Usage",
  icon: ChartColumn,
  group: "Observe",
  order: 10,
  page: () => import("./page.tsx"),
};
