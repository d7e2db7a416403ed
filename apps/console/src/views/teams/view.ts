import { UsersRound } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/teams",
  title: "Teams",
  icon: UsersRound,
  group: "Orchestrate",
  order: 36,
  page: () => import("./page.tsx"),
};
