import { Speech } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/rounds",
  title: "Rounds",
  icon: Speech,
  group: "Orchestrate",
  order: 35,
  page: () => import("./page.tsx"),
};
