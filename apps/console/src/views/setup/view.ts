import { Rocket } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/setup",
  title: "Setup",
  icon: Rocket,
  group: "Manage",
  order: 90,
  page: () => import("./page.tsx"),
};
