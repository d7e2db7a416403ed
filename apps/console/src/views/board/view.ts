import { SquareKanban } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/board",
  title: "Board",
  icon: SquareKanban,
  group: "Orchestrate",
  order: 32,
  page: () => import("./page.tsx"),
};
