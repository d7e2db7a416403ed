import { Bot } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/agents",
  title: "Agents",
  icon: Bot,
  group: "Manage",
  order: 10,
  page: () => import("./page.tsx"),
};
